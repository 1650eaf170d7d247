"""Ratings in one line, several in one message, and corrections by editing it."""

from collections.abc import Sequence
from dataclasses import replace

from bot.conversation.flows import finding, rating
from bot.conversation.flows.rating import Pending
from bot.conversation.replies import Button, Keyboard, in_rows
from bot.conversation.turn import Turn
from bot.conversation.views import checked, occasion, signed
from bot.language.intents import ratings_in, read_intent
from bot.language.stretches import is_one_title
from bot.language.tokens import lines_of, tokenise
from bot.language.verdicts import Verdict, read_verdict
from bot.services import opinions
from bot.text import shortened
from storage import changes, ratings

MOST_LINES = 50
MOST_BUTTONS = 12


def rate(turn: Turn, text: str) -> None:
    if not text:
        finding.ask_for_title(turn)
    elif len(lines := lines_of(text) if "\n" in text else ratings_in(text, turn.words.lexicon)) > 1:
        several(turn, lines)
    elif (
        (not turn.knowledge.shelf.titles.named(text).items or not is_one_title(tokenise(text)))
        and (verdict := read_verdict(text, turn.words.lexicon))
        and _says_more_than_a_title(verdict)
    ):
        one(turn, verdict, text, may_add=True)
    else:
        finding.find(turn, text, Pending())


def _says_more_than_a_title(verdict: Verdict) -> bool:
    return verdict.score is not None or (verdict.found.sure and not verdict.doubtful and bool(verdict.context))


def _pending(verdict: Verdict) -> Pending:
    features = {name: score.value for name, score in verdict.features.items()}
    score = verdict.score.value if verdict.score and not verdict.torn else None
    return Pending(score=score, features=features, context=verdict.context)


def _typed_title(verdict: Verdict) -> str:
    return f"{verdict.title} ({verdict.year})" if verdict.year else verdict.title


def _with_own(turn: Turn, verdict: Verdict) -> Verdict:
    return replace(verdict, found=finding.with_own(turn, _typed_title(verdict), verdict.found))


def one(turn: Turn, verdict: Verdict, line: str, *, may_add: bool = False) -> None:
    if (
        verdict.score
        and is_one_title(tokenise(line))
        and (whole := finding.with_own(turn, line, replace(verdict.found, exact=False))).exact
    ):
        verdict = Verdict(whole, line)  # Its number is part of a title that was added as typed.
    verdict = _with_own(turn, verdict)
    if verdict.found.sure and (verdict.torn or not verdict.doubtful):  # Two scores get the question "how was it?".
        finding.proceed(turn, verdict.found.items[0], _pending(verdict))
    elif verdict.doubtful or (
        verdict.score
        and not verdict.score.explicit
        and not verdict.found.items
        and line.endswith(f"{verdict.title} {verdict.score.value:g}")
    ):
        _ask_with_whole_line(turn, verdict, line)
    elif may_add and not verdict.found.items:
        finding.find(turn, _typed_title(verdict), _pending(verdict))
    else:
        finding.ask_which(turn, _typed_title(verdict), verdict.found, _pending(verdict))


def _ask_with_whole_line(turn: Turn, verdict: Verdict, line: str) -> None:
    """The number may be a score, or part of a title that the catalogue lacks."""
    pending, title = _pending(verdict), "" if verdict.found.exact else _typed_title(verdict)
    keys = finding.choices(turn, title, verdict.found.items, pending)
    keys += finding.choices(turn, line, [], Pending()) if line != title else []
    key = (
        "finding.unknown"
        if not verdict.found.items
        else "finding.which"
        if pending.score is None
        else "finding.which_gets"
    )
    turn.show(signed(turn, turn.say(key, title=title or line, score=pending.score)), [[button] for button in keys])


def several(turn: Turn, lines: Sequence[str]) -> None:
    if len(lines) > MOST_LINES:
        raise turn.refusal("rating.too_many_lines", limit=MOST_LINES)
    verdicts = [
        (line, (verdict := read_verdict(line, turn.words.lexicon)) and _with_own(turn, verdict)) for line in lines
    ]
    clear = {line: verdict for line, verdict in verdicts if verdict and _is_clear(verdict)}
    report, questions = list[str](), Keyboard()
    with opinions.editing(
        turn.db, turn.member, {verdict.found.items[0] for verdict in clear.values()}, turn.now, turn.source
    ) as draft:
        for line, verdict in verdicts:
            if verdict and line in clear:
                report.append(_store(turn, draft, verdict))
            else:
                report.append(turn.say("rating.line_unclear", line=shortened(line, 40)))
                questions += [_questions(turn, verdict)] if verdict and len(questions) < MOST_BUTTONS else []
    stored = [(verdict.found.items[0], turn.dialog.keep(verdict.context)) for verdict in clear.values()][:MOST_BUTTONS]
    keys = [
        turn.button(turn.say("buttons.features_of", title=turn.title(item)), "+panel", item, context)
        for item, context in stored
    ]
    undo = [turn.key("undo", "undo", draft.change.id)] if draft.change else []
    report += ["", turn.say("rating.tap_for_features")] * bool(keys)
    turn.show(
        signed(turn, "\n".join(report)),
        [*(row for buttons in questions for row in in_rows(buttons, 2)), *in_rows(keys, 1), undo],
    )


def _is_clear(verdict: Verdict) -> bool:
    return verdict.found.sure and not verdict.doubtful and verdict.score is not None and verdict.score.valid


def _store(turn: Turn, draft: opinions.Draft, verdict: Verdict) -> str:
    item, said = verdict.found.items[0], _pending(verdict)
    features, unsure, faults = rating.sort_features(turn, said.features)
    draft.rate(item, said.score or 0, said.context, features)
    saved = turn.say("rating.saved", title=turn.title(item), score=said.score, occasion=occasion(turn, said.context))
    scores = [f"{turn.words.vocabulary.name(int(feature))} {value:g}" for feature, value in features.items()]
    return " · ".join([saved, *scores, *faults, *(turn.say("rating.feature_left_out", name=name) for name in unsure)])


def _questions(turn: Turn, verdict: Verdict) -> list[Button]:
    title = "" if verdict.found.exact else _typed_title(verdict)
    return finding.choices(turn, title, verdict.found.items[:3], _pending(verdict), anew=True)


def correct(turn: Turn, place: str, text: str) -> bool:
    """Takes back what an edited message stored, if it is still a rating. True if there is nothing more to do."""
    change = changes.made_by(turn.db, turn.member.id, place)
    if change is None or change.source == turn.source:
        return change is not None
    intents = [read_intent(line, turn.words.lexicon, turn.now.year) for line in lines_of(text)[:MOST_LINES]]
    verdicts = [intent for intent in intents if isinstance(intent, Verdict)]
    if len(intents) == 1 and verdicts and _is_clear(verdict := verdicts[0]) and not verdict.features:
        item = verdict.found.items[0]
        if list(change.before) == [str(item)] and rating.held(turn, item, verdict.context):
            # Only the score has changed, so the features that were tapped since stay.
            change.source = turn.source
            rating.save(turn, item, _pending(verdict).score or 0, verdict.context, {}, amend=True)
            return True
    if verdicts:
        opinions.undo(turn.db, turn.member, change)
    return False


def rescore(turn: Turn, score: float) -> None:
    """Corrects the rating that was just given in this chat. It asks if the score may be a feature's."""
    state, change = turn.dialog.rating, changes.latest(turn.db, turn.member.id)
    fresh = state and change and list(change.before) == [str(state.item)]
    fresh = fresh and change and turn.now - change.made_at < opinions.ONE_SITTING
    held = ratings.opinions(turn.db, turn.member.id, [state.item]).ratings if state and fresh else []
    if not (state and held):
        raise turn.refusal("rating.score_of_what")
    context = max(held, key=lambda row: row.rated_at).context
    if state.given:
        rating.ask_score(turn, state.item, turn.dialog.keep(context))
    else:
        rating.save(turn, state.item, checked(turn, score), context, {}, amend=True)
