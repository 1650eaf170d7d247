"""A rating's one message: the overall score, then what made it so."""

from collections.abc import Mapping

from pydantic import BaseModel

from bot.conversation.dialog import OpenRating
from bot.conversation.replies import Keyboard, in_rows
from bot.conversation.turn import Turn
from bot.conversation.views import checked, occasion, question, score_keys, signed
from bot.language.features import match_feature, objection
from bot.language.scores import read_score
from bot.language.titles import name_key
from bot.language.verdicts import read_company
from bot.services import opinions
from bot.services.importing import LONGEST_CONTEXT
from bot.services.offers import offered
from bot.services.vocabulary import use_features
from bot.text import squashed
from storage import changes, ratings
from storage.ratings import Scored

MOST_NAMESAKES = 4


class Pending(BaseModel):
    """What was said of an item before it was known which, or before its score."""

    score: float | None = None
    features: dict[str, float] = {}  # by name as typed
    context: str = ""
    instead_of: int | None = None  # the item that got this rating by mistake
    watchlist: bool = False

    def kept(self, turn: Turn) -> int:
        return 0 if self == Pending() else turn.dialog.keep(self.model_dump_json(exclude_defaults=True))

    @classmethod
    def behind(cls, turn: Turn, number: int) -> Pending:
        try:
            return cls.model_validate_json(turn.kept(number) or "{}")
        except ValueError:
            raise turn.refusal("chat.stale") from None


def context_behind(turn: Turn, number: int) -> str:
    context = turn.kept(number)
    if len(context) > LONGEST_CONTEXT and context not in turn.domain.contexts:
        raise turn.refusal("chat.stale")
    return context


def held(turn: Turn, item: int, context: str) -> Scored | None:
    return next(
        (row for row in ratings.opinions(turn.db, turn.member.id, [item]).ratings if row.context == context), None
    )


def current(turn: Turn, item: int, context: int) -> Scored:
    """The rating that a button is about."""
    if rating := held(turn, turn.item(item).id, context_behind(turn, context)):
        return rating
    raise turn.refusal("rating.gone")


def opened(turn: Turn, item: int) -> OpenRating:
    if turn.dialog.rating is None or turn.dialog.rating.item != item:
        vocabulary = turn.words.vocabulary
        offers = offered(
            turn.db, turn.knowledge, vocabulary, item, turn.words.shown_to(turn.member.id), turn.app.random
        )
        turn.dialog.rating = OpenRating(item=item, offers=offers)
    return turn.dialog.rating


def ask_score(turn: Turn, item: int, context: int = 0, pending: int = 0, *, remark: str = "") -> None:
    item, title = turn.item(item).id, turn.title(item)
    before = None if turn.group else held(turn, item, context_behind(turn, context))
    lines = [remark, turn.say("rating.how_was_it", title=title, occasion=occasion(turn, context_behind(turn, context)))]
    lines += [turn.say("rating.before", score=before.overall)] if before else []
    keys = score_keys(lambda label, score: turn.button(label, "score", item, context, score, pending))
    turn.expect("score", item, context, pending)
    wrong = turn.key("wrong_item", "other", pending, item)
    namesakes = _namesakes(turn, item, context, pending) if turn.query is None else []
    turn.show(signed(turn, "\n".join(filter(None, lines))), [*keys, *namesakes, [wrong]], [title])


def _namesakes(turn: Turn, item: int, context: int, pending: int) -> Keyboard:
    """A far less known remake is not worth a question, but it is one tap away."""
    others = turn.knowledge.shelf.titles.called(name_key(turn.item(item).title))
    return [
        [turn.button(turn.say("buttons.namesake", title=turn.title(other)), "rate", other, context, pending)]
        for other in others[:MOST_NAMESAKES]
        if other != item
    ]


def score(turn: Turn, item: int, context: int, overall: float, pending: int = 0) -> None:
    said = Pending.behind(turn, pending)
    save(turn, turn.item(item).id, checked(turn, overall), context_behind(turn, context), said.features)


def typed_score(turn: Turn, text: str, item: int, context: int, pending: int) -> bool:
    if typed := read_score(text):
        turn.expect("score", item, context, pending)
        score(turn, item, context, typed.value, pending)
    return typed is not None


def sort_features(turn: Turn, typed: Mapping[str, float]) -> tuple[dict[str, float], dict[str, float], list[str]]:
    """The scores to store, by feature id; those whose names need a tap; and what was wrong with any others."""
    known, unsure, faults = {}, {}, []
    for name, value in typed.items():
        if fault := objection(name) or (not 1 <= value <= 10 and "rating.feature_off_the_scale"):
            faults.append(turn.say(fault, name=name))
        elif squashed(name) not in turn.words.vocabulary.keys and match_feature(name, turn.words.lexicon.features).near:
            unsure[name] = value
        else:
            known[str(feature_named(turn, name))] = value
    return known, unsure, faults


def feature_named(turn: Turn, name: str) -> int:
    feature = turn.words.vocabulary.keys.get(squashed(name))
    if feature is None or turn.words.vocabulary.words[feature].author not in (None, turn.member.id):
        use_features(turn.db, [name], turn.member.id)
        del turn.words
        feature = turn.words.vocabulary.keys.get(squashed(name))
    if feature is None:
        raise turn.refusal("rating.too_many_features")
    return feature


def save(
    turn: Turn, item: int, overall: float, context: str, typed: Mapping[str, float], *, amend: bool = False
) -> None:
    features, unsure, faults = sort_features(turn, typed)
    state = opened(turn, item)
    with opinions.editing(turn.db, turn.member, [item], turn.now, turn.source, amend=amend) as draft:
        draft.rate(item, overall, context, features)
    state.given, state.unsure = list(dict.fromkeys([*state.given, *map(int, features)])), dict(unsure)
    show_panel(turn, draft.ratings[item, context], faults)


def heading(turn: Turn, rating: Scored) -> str:
    vocabulary, state = turn.words.vocabulary, turn.dialog.rating
    given = state.given if state and state.item == rating.item_id else []
    scores = [
        f"{vocabulary.name(feature)} {value:g}"
        for feature, value in vocabulary.scores(rating.features).items()
        if not turn.group or feature in given
    ]
    saved = turn.say(
        "rating.saved", title=turn.title(rating.item_id), score=rating.overall, occasion=occasion(turn, rating.context)
    )
    return signed(turn, "\n".join(filter(None, [saved, " · ".join(scores)])))


def panel(turn: Turn, item: int, context: int) -> None:
    rating = current(turn, item, context)
    opened(turn, rating.item_id).unsure = {}
    show_panel(turn, rating)


def show_panel(turn: Turn, rating: Scored, remarks: list[str] | None = None) -> None:
    item, context, state = rating.item_id, turn.dialog.keep(rating.context), opened(turn, rating.item_id)
    ask, keys = _confirmation(turn, state, context) if state.unsure else _offers(turn, rating, state, context)
    change = changes.latest(turn.db, turn.member.id)
    undoable = change and list(change.before) == [str(item)]
    last = [turn.key("company", "company", item, context), turn.key("wrong_item", "wrong", item, context)]
    last += [turn.key("undo", "undo", change.id)] if change and undoable else []
    turn.expect("features", item, context)
    text = "\n".join([heading(turn, rating), *(remarks or ()), "", ask])
    turn.show(text, [*keys, last, [turn.key("done", "done", item, context)]], [turn.title(item)])


def _offers(turn: Turn, rating: Scored, state: OpenRating, context: int) -> tuple[str, Keyboard]:
    vocabulary, item = turn.words.vocabulary, state.item
    offers, criteria = (
        [
            turn.button(vocabulary.name(feature), "feature", item, context, feature)
            for feature in features
            if feature in vocabulary.words
        ]
        for features in (state.offers, turn.words.lexicon.criteria)
    )
    more = [turn.key("all_features", "all", item, context, 0), turn.key("own_feature", "own", item, context)]
    return turn.say("rating.anything_else" if state.given else "rating.what_made_it"), [
        *in_rows(offers, 2),
        *in_rows(criteria, 4),
        more,
    ]


def _confirmation(turn: Turn, state: OpenRating, context: int) -> tuple[str, Keyboard]:
    name, vocabulary = next(iter(state.unsure)), turn.words.vocabulary
    numbers = state.item, context, turn.dialog.keep(name)
    near = [
        turn.button(vocabulary.name(feature), "meant", *numbers, feature)
        for feature in match_feature(name, turn.words.lexicon.features).near
    ]
    keep = turn.button(turn.say("buttons.keep_typed", name=name), "meant", *numbers, 0)
    return turn.say("rating.did_you_mean", name=name), [near, [keep, turn.key("skip", "panel", state.item, context)]]


def finish(turn: Turn, item: int, context: int) -> None:
    rating = current(turn, item, context)
    keys = [turn.key("change", "panel", item, context)] + [turn.key("suggest", "+suggest")] * (not turn.group)
    turn.show(heading(turn, rating), [keys], [turn.title(item)])


def ask_company(turn: Turn, item: int, context: int) -> None:
    rating = current(turn, item, context)
    names = list(turn.domain.contexts) if turn.group else turn.person().contexts[:12]
    keys = [turn.button(name, "with", item, context, turn.dialog.keep(name)) for name in names]
    last = [turn.key("no_company", "with", item, context, 0)] * bool(rating.context) + [
        turn.key("back", "panel", item, context),
        turn.key("done", "done", item, context),
    ]
    turn.expect("company", item, context)
    turn.show(
        f"{heading(turn, rating)}\n\n{question(turn, 'rating.who_with')}", [*in_rows(keys, 3), last], [turn.title(item)]
    )


def set_company(turn: Turn, item: int, context: int, new: int) -> None:
    rating, company = current(turn, item, context), context_behind(turn, new)
    if company != rating.context:
        rating = opinions.move_rating(turn.db, turn.member, rating, rating.item_id, company, turn.now)
    show_panel(turn, rating)


def typed_company(turn: Turn, text: str, item: int, context: int) -> bool:
    if company := read_company(text, turn.words.lexicon):
        set_company(turn, item, context, turn.dialog.keep(company))
    return bool(company)
