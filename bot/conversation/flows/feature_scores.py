"""How much each feature helped or hurt."""

from bot.conversation.flows import rating
from bot.conversation.replies import Button, in_rows
from bot.conversation.turn import Turn
from bot.conversation.views import checked, paged, question, score_keys
from bot.errors import Refusal
from bot.language.features import match_feature, objection, read_features
from bot.language.intents import read_intent
from bot.language.requests import Asked
from bot.language.scores import read_score
from bot.text import squashed, words
from storage.ratings import Scored

PAGE = 24


def _name(turn: Turn, feature: int) -> str:
    """Somebody else's unconfirmed feature does not exist for this person."""
    vocabulary = turn.words.vocabulary
    word = vocabulary.words.get(vocabulary.meaning.get(feature, 0))
    if word is None or (turn.words.open_bot and word.author not in (None, turn.member.id)):
        raise turn.refusal("chat.stale")
    return word.name


def _ways_back(turn: Turn, item: int, context: int) -> list[Button]:
    return [turn.key("back", "panel", item, context), turn.key("done", "done", item, context)]


def _ask(turn: Turn, scored: Scored, text: str, keys: list[list[Button]], context: int) -> None:
    keyboard = [*keys, _ways_back(turn, scored.item_id, context)]
    turn.show(f"{rating.heading(turn, scored)}\n\n{text}", keyboard, [turn.title(scored.item_id)])


def ask_score(turn: Turn, item: int, context: int, feature: int) -> None:
    scored, name = rating.current(turn, item, context), _name(turn, feature)
    key = "rating.how_good" if feature in turn.words.lexicon.criteria else "rating.helped_or_hurt"
    keys = score_keys(lambda label, value: turn.button(label, "helped", item, context, feature, value))
    turn.expect("helped", item, context, feature)
    _ask(turn, scored, turn.say(key, name=name), keys, context)


def _store(turn: Turn, scored: Scored, typed: dict[str, float]) -> None:
    waiting = rating.opened(turn, scored.item_id).unsure
    later = {name: value for name, value in waiting.items() if value is not None}
    rating.save(turn, scored.item_id, scored.overall, scored.context, typed | later, amend=True)


def score(turn: Turn, item: int, context: int, feature: int, value: float) -> None:
    _store(turn, rating.current(turn, item, context), {_name(turn, feature): checked(turn, value)})


def typed_score(turn: Turn, text: str, item: int, context: int, feature: int) -> bool:
    if typed := read_score(text):
        turn.expect("helped", item, context, feature)
        score(turn, item, context, feature, typed.value)
    return typed is not None


def page(turn: Turn, item: int, context: int, number: int) -> None:
    scored, vocabulary = rating.current(turn, item, context), turn.words.vocabulary
    features = sorted(turn.words.shown_to(turn.member.id), key=vocabulary.name)
    shown, neighbours = paged(turn, features, number, PAGE, "all", item, context)
    keys = [turn.button(vocabulary.name(feature), "feature", item, context, feature) for feature in shown]
    turn.expect("own", item, context)
    _ask(turn, scored, question(turn, "rating.pick_or_type"), [*in_rows(keys, 3), neighbours], context)


def ask_for_own(turn: Turn, item: int, context: int) -> None:
    turn.expect("own", item, context)
    _ask(turn, rating.current(turn, item, context), question(turn, "rating.type_a_feature"), [], context)


def typed_own(turn: Turn, text: str, item: int, context: int) -> bool:
    """Anything is a feature here, except a message that is plainly a new request."""
    if (
        len(words(text)) > 3
        and isinstance(asked := read_intent(text, turn.words.lexicon, turn.now.year), Asked)
        and asked.asks
    ):
        return False
    scored, typed = rating.current(turn, item, context), read_features(text)
    if fault := next(filter(None, map(objection, typed or [text])), None):
        turn.expect("own", item, context)
        raise Refusal(turn.say(fault))
    if scores := {name: value for name, value in typed.items() if value is not None}:
        rating.opened(turn, scored.item_id).unsure = {}
        _store(turn, scored, scores)
    else:
        _named(turn, scored, context, next(iter(typed)))
    return True


def _named(turn: Turn, scored: Scored, context: int, name: str) -> None:
    if squashed(name) not in turn.words.vocabulary.keys and match_feature(name, turn.words.lexicon.features).near:
        rating.opened(turn, scored.item_id).unsure = {name: None}
        rating.show_panel(turn, scored)
    else:
        ask_score(turn, scored.item_id, context, rating.feature_named(turn, name))


def typed_scores(turn: Turn, text: str, item: int, context: int) -> bool:
    """Unasked, as in "acting 9", it must be known features with scores, and no item's title."""
    lexicon, typed = turn.words.lexicon, read_features(text)

    def is_feature(name: str) -> bool:
        feature = lexicon.features.get(squashed(name))
        return feature in lexicon.criteria or (feature is not None and not lexicon.titles.exact(words(name)).items)

    if typed and all(value is not None and is_feature(name) for name, value in typed.items()):
        return typed_own(turn, text, item, context)
    return False


def confirm(turn: Turn, item: int, context: int, typed: int, feature: int) -> None:
    """`feature` is the one that was meant, or 0 to keep the name as typed."""
    scored, name = rating.current(turn, item, context), turn.kept(typed)
    unsure = rating.opened(turn, scored.item_id).unsure
    if name not in unsure:
        raise turn.refusal("chat.stale")
    value, feature = unsure.pop(name), feature or rating.feature_named(turn, name)
    if value is None:
        ask_score(turn, item, context, feature)
    else:
        score(turn, item, context, feature, value)
