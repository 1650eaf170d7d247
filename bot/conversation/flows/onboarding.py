"""`/start`: three screens of well-known items to love, dislike or skip."""

from bot.conversation.ages import within_own_age
from bot.conversation.flows import lists
from bot.conversation.listings import own_listing
from bot.conversation.turn import Turn
from bot.conversation.views import HALF_WIDTH, brief
from bot.language.request import Request
from bot.services import opinions
from bot.services.suggestions import Advisor
from storage import ratings
from storage.tables import Listing

SCREENS, SCREEN = 3, 5
LOVE, DISLIKE = 9, 3


def start(turn: Turn) -> None:
    _open(turn, [], 1)


def _open(turn: Turn, passed: list[int], screen: int) -> None:
    advisor = Advisor(turn.knowledge, within_own_age(turn, Request()), [turn.person()])
    items = advisor.questions(passed, SCREEN) if screen <= SCREENS else []
    if items:
        listing = lists.begin(turn, Request(), passed)
        listing.items = items
        _show(turn, listing, screen)
    elif screen == 1:
        turn.show(f"{turn.say('start.welcome')}\n\n{turn.say('start.empty')}")
    else:
        lists.new_list(turn, Request(), opening=[turn.say("start.finished"), ""])


def _show(turn: Turn, listing: Listing, screen: int) -> None:
    scores = {row.item_id: row.overall for row in ratings.opinions(turn.db, turn.member.id, listing.items).ratings}
    states = {
        item: "unanswered" if item not in scores else "loved" if scores[item] > 5 else "disliked"
        for item in listing.items
    }
    lines = [turn.say("start.welcome"), ""] * (screen == 1) + [
        turn.say("start.screen", screen=screen, screens=SCREENS),
        "",
    ]
    lines += [turn.say(f"start.{state}", title=turn.title(item)) for item, state in states.items()]
    keys = [
        [
            turn.button(
                turn.say(
                    f"buttons.{label}", title=brief(turn.catalog.titles[min(item, turn.catalog.blank)], HALF_WIDTH)
                ),
                "quiz",
                listing.id,
                screen,
                item,
                score,
            )
            for label, score in (("love", LOVE), ("dislike", DISLIKE))
        ]
        for item in listing.items
    ]
    turn.show(
        "\n".join(lines),
        [
            *keys,
            [
                turn.key("next_screen" if scores else "skip_screen", "next", listing.id, screen),
                turn.key("done", "next", listing.id, SCREENS),
            ],
        ],
    )


def answer(turn: Turn, listing_id: int, screen: int, item: int, score: int) -> None:
    listing = own_listing(turn, listing_id)
    if item not in listing.items or score not in (LOVE, DISLIKE):
        raise turn.refusal("chat.stale")
    item = turn.item(item).id
    with opinions.editing(turn.db, turn.member, [item], turn.now) as draft:
        draft.rate(item, score)
    _show(turn, listing, screen)


def next_screen(turn: Turn, listing_id: int, screen: int) -> None:
    listing = own_listing(turn, listing_id)
    _open(turn, [*listing.passed, *listing.items], screen + 1)
