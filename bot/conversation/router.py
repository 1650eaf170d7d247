"""Every command and button. The commands also make /help and Telegram's menu."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from bot.conversation.flows import (
    admin,
    cards,
    digests,
    feature_scores,
    finding,
    history,
    imports,
    lists,
    match,
    nights,
    onboarding,
    own_data,
    rating,
    taste,
    typed_ratings,
    undoing,
    watchlist,
)
from bot.conversation.turn import Turn
from bot.domain import Domain
from storage.tables import Role

NIGHT = "night"  # stands for the domain's own name for it


class Reach(Enum):
    ANYWHERE = auto()
    GROUP = auto()
    PRIVATE = auto()  # asked in a group, it answers in private
    OWN_DATA = auto()  # the same, and open to anybody whose data is held
    OWNER = auto()


@dataclass(frozen=True)
class Route:
    step: Callable[..., object]
    reach: Reach = Reach.ANYWHERE


def recommend(turn: Turn, text: str = "") -> None:
    (nights.open_night if turn.group else lists.recommend)(turn, text)


def start(turn: Turn, _: str) -> None:
    (nights.greet if turn.group else onboarding.start)(turn)


def show_help(turn: Turn, _: str = "") -> None:
    owner = not turn.group and turn.member.role == Role.OWNER
    lines = [f"/{name} {description}" for name, description in menu(turn.domain, owner=owner).items()]
    turn.show("\n".join([turn.say("chat.help_in_group" if turn.group else "chat.help"), "", *lines]))


COMMANDS = {
    "recommend": Route(recommend),
    "rate": Route(typed_ratings.rate),
    NIGHT: Route(recommend),
    "watchlist": Route(watchlist.command, Reach.PRIVATE),
    "history": Route(history.command, Reach.PRIVATE),
    "taste": Route(taste.command, Reach.PRIVATE),
    "digest": Route(digests.command),
    "match": Route(match.offer, Reach.GROUP),
    "undo": Route(undoing.command),
    "import": Route(imports.explain),
    "export": Route(own_data.export, Reach.OWN_DATA),
    "forget": Route(own_data.ask_to_forget, Reach.OWN_DATA),
    "start": Route(start),
    "help": Route(show_help),
    "invite": Route(admin.invite, Reach.OWNER),
    "members": Route(admin.list_members, Reach.OWNER),
    "features": Route(admin.features, Reach.OWNER),
    "stats": Route(admin.stats, Reach.OWNER),
}

# Buttons outlive releases, so a name here keeps its meaning.
ACTIONS = {
    "suggest": Route(lambda turn: recommend(turn)),
    "this": Route(finding.chosen),
    "add": Route(finding.add_as_typed),
    "other": Route(finding.ask_for_title),
    "same": Route(finding.same_item, Reach.PRIVATE),
    "wrong": Route(finding.wrong_item),
    "rate": Route(rating.ask_score),
    "score": Route(rating.score),
    "panel": Route(rating.panel),
    "company": Route(rating.ask_company),
    "with": Route(rating.set_company),
    "done": Route(rating.finish),
    "feature": Route(feature_scores.ask_score),
    "helped": Route(feature_scores.score),
    "all": Route(feature_scores.page),
    "own": Route(feature_scores.ask_for_own),
    "meant": Route(feature_scores.confirm),
    "undo": Route(undoing.undo_change),
    "card": Route(cards.card),
    "why": Route(cards.why, Reach.PRIVATE),
    "mark": Route(cards.mark, Reach.PRIVATE),
    "more": Route(lists.more, Reach.PRIVATE),
    "pass": Route(lists.turn_down, Reach.PRIVATE),
    "ages": Route(lists.ask_age, Reach.PRIVATE),
    "age": Route(lists.set_age, Reach.PRIVATE),
    "grown": Route(lists.lift_own_age, Reach.PRIVATE),
    "drop": Route(lists.drop_limit, Reach.PRIVATE),
    "quiz": Route(onboarding.answer, Reach.PRIVATE),
    "next": Route(onboarding.next_screen, Reach.PRIVATE),
    "history": Route(history.page, Reach.PRIVATE),
    "entry": Route(history.entry, Reach.PRIVATE),
    "delete": Route(history.delete, Reach.PRIVATE),
    "saved": Route(watchlist.page, Reach.PRIVATE),
    "when": Route(digests.choose),
    "zone": Route(digests.use_zone),
    "digest": Route(digests.change),
    "watched": Route(digests.watched, Reach.PRIVATE),
    "scale": Route(imports.on_scale),
    "doubts": Route(imports.next_doubt, Reach.PRIVATE),
    "settle": Route(imports.settle_doubt, Reach.PRIVATE),
    "export": Route(own_data.export_as, Reach.OWN_DATA),
    "forget": Route(own_data.forget, Reach.OWN_DATA),
    "in": Route(nights.attend, Reach.GROUP),
    "vote": Route(nights.vote, Reach.GROUP),
    "veto": Route(nights.veto, Reach.GROUP),
    "others": Route(nights.others, Reach.GROUP),
    "youngest": Route(nights.set_age, Reach.GROUP),
    "without": Route(nights.drop_limit, Reach.GROUP),
    "close": Route(nights.close, Reach.GROUP),
    "after": Route(nights.score_afterwards, Reach.GROUP),
    "match": Route(match.accept, Reach.GROUP),
    "revoke": Route(admin.revoke, Reach.OWNER),
    "members": Route(admin.members_page, Reach.OWNER),
    "remove": Route(admin.remove, Reach.OWNER),
    "merge": Route(admin.merge, Reach.OWNER),
}

# Steps that take typed text after a question. Each returns whether the text was an answer to it.
ANSWERS: dict[str, Callable[..., bool]] = {
    "title": finding.typed_title,
    "score": rating.typed_score,
    "company": rating.typed_company,
    "features": feature_scores.typed_scores,
    "own": feature_scores.typed_own,
    "helped": feature_scores.typed_score,
    "zone": digests.typed_zone,
    "when": digests.typed_schedule,
    "scale": imports.typed_scale,
}


def command(name: str, domain: Domain) -> Route | None:
    return COMMANDS.get(NIGHT if name in (domain.night, "movienight") else name)


def menu(domain: Domain, *, owner: bool = False) -> dict[str, str]:
    return {
        domain.night if name == NIGHT else name: domain.say(f"commands.{name}")
        for name, route in COMMANDS.items()
        if owner or route.reach is not Reach.OWNER
    }
