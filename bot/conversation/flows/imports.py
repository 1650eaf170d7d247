"""A file of ratings, sent to the bot."""

import time
from collections.abc import Sequence

from pydantic import TypeAdapter

from bot.conversation.events import File, Upload
from bot.conversation.flows import lists, taste
from bot.conversation.gate import admit
from bot.conversation.replies import Attachment, Button
from bot.conversation.turn import Courier, Turn
from bot.language.request import Request
from bot.services import importing
from bot.services.importing import RECORD, Outcome
from bot.services.matching import Matched, match_records
from bot.sources.exports import AmbiguousScale, Export, check_size, read_export, write_leftovers
from bot.sources.exports.native import NATIVE
from bot.sources.exports.services import is_foreign, services_for
from bot.text import clean, shortened
from bot.wording import listed
from storage import changes
from storage.tables import Doubt

UPLOAD = TypeAdapter(Upload)
WORTH_ANNOUNCING = 50_000  # bytes
BREATH = 0.11  # seconds: longer than another process sleeps between its tries for SQLite's lock
COUNTED = "rating", "seen", "watchlist", "dismissed", "not_for_kids", "unchanged", "older", "doubtful"


def explain(turn: Turn, _: str) -> None:
    turn.show(turn.say("files.how", services=listed([*services_for(turn.domain.noun), NATIVE.format])))


def _matched(turn: Turn, upload: Upload, top_score: int | None, courier: Courier) -> tuple[Export, list[Matched]]:
    def progress(done: int, total: int) -> None:
        courier.progress(turn.say("files.matching", done=done, total=total))

    if upload.size > WORTH_ANNOUNCING:
        courier.progress(turn.say("files.reading", name=_name(upload)))
    export = read_export(_name(upload), courier.fetch(upload), top_score)
    if is_foreign(export.format, turn.domain.noun):
        raise turn.refusal("files.other_subject")
    return export, match_records(turn.app.database, turn.knowledge.shelf, export.records, progress)


def _name(upload: Upload) -> str:
    return shortened(clean(upload.name), 100)


def _store_ahead(turn: Turn, upload: Upload, parts: list[Sequence[Matched]], courier: Courier) -> Outcome:
    """All parts but the last, each in a transaction of its own, so that other people are answered in between."""
    origin, total = turn.origin, sum(map(len, parts))
    outcome = Outcome(source=f"file:{origin.chat}:{origin.message}" if origin.message else "")
    for part in parts[:-1]:
        with turn.app.database.write() as db:
            # The step was rolled back, and with it a newcomer's admission.
            admission = admit(turn.app, db, File(origin, upload))
            if not admission or not admission.member or admission.own_data_only:
                raise turn.refusal("chat.private")
            outcome = importing.store(db, admission.member, part, turn.now, outcome)
        courier.progress(turn.say("files.saving", done=outcome.counts.total(), total=total))
        time.sleep(BREATH)
    return outcome


def receive(turn: Turn, upload: Upload, top_score: int | None = None) -> None:
    if turn.group:
        raise turn.refusal("files.not_in_groups")
    member = turn.member
    check_size(_name(upload), upload.size)

    def slow_work(courier: Courier) -> tuple[Export, Sequence[Matched], Outcome]:
        export, matches = _matched(turn, upload, top_score, courier)
        parts = importing.in_parts(matches)
        return export, parts[-1], _store_ahead(turn, upload, parts, courier)

    try:
        export, last_part, so_far = turn.outside(slow_work)
    except AmbiguousScale as ambiguity:
        kept = turn.dialog.keep(UPLOAD.dump_json(upload).decode())
        turn.expect("scale", kept, *ambiguity.choices)
        turn.show(
            str(ambiguity),
            [[turn.button(turn.say("buttons.out_of", top=top), "scale", kept, top) for top in ambiguity.choices]],
        )
        return
    outcome = importing.store(turn.db, member, last_part, turn.now, so_far)
    vars(turn).pop("words", None)  # The file may have brought new features.
    _report(turn, export, outcome)


def on_scale(turn: Turn, kept: int, top: int) -> None:
    try:
        upload = UPLOAD.validate_json(turn.kept(kept))
    except ValueError:
        raise turn.refusal("chat.stale") from None
    receive(turn, upload, top or None)


def typed_scale(turn: Turn, text: str, kept: int, *choices: int) -> bool:
    if answered := text.lower().removeprefix("out of ") in map(str, choices):
        on_scale(turn, kept, int(text.split()[-1]))
    return answered


def _summary(turn: Turn, export: Export, outcome: Outcome) -> list[str]:
    series = sum(row.series for row in export.skipped)
    counts = {kind: outcome.counts[kind] for kind in COUNTED} | {
        "superseded": export.superseded,
        "series": series,
        "unreadable": len(export.skipped) - series,
    }
    lines = [turn.say("files.summary", count=sum(counts.values()), format=export.format)]
    lines += [f"• {turn.say(f'files.{kind}', count=count)}" for kind, count in counts.items() if count]
    lines += [turn.say("files.own_entries", count=len(outcome.own_entries))] * bool(outcome.own_entries)
    return lines + [shortened(note, 200) for note in export.notes[:3]]


def _report(turn: Turn, export: Export, outcome: Outcome) -> None:
    if leftovers := sorted([*export.skipped, *outcome.leftovers], key=lambda row: (row.source, row.line)):
        turn.replaces = None
        turn.show(
            turn.say("files.leftovers", count=len(leftovers)),
            file=Attachment("leftovers.csv", write_leftovers(leftovers)),
        )
    lines, keys, bold = lists.fill(turn, lists.begin(turn, Request(), []))
    first = [turn.key("doubts", "+doubts")] * bool(outcome.counts["doubtful"])
    first += [turn.key("undo_import", "undo", outcome.change_id)] if outcome.change_id else []
    learned = taste.learned(turn)
    turn.show(
        "\n".join([*_summary(turn, export, outcome), "", *learned, *[""] * bool(learned), *lines]), [first, *keys], bold
    )


def next_doubt(turn: Turn) -> None:
    if not (doubts := changes.doubts(turn.db, turn.member.id)):
        turn.show(turn.say("files.no_doubts"))
        return
    doubt, record = doubts[0], RECORD.validate_json(doubts[0].record)
    keys: list[Button] = [turn.button(turn.title(item), "settle", doubt.id, item) for item in doubt.candidates]
    title = shortened(clean(record.title), 150) + f" ({record.year})" * bool(record.year)
    turn.show(
        turn.say("files.doubt", title=title, count=len(doubts)),
        [*([key] for key in keys), [turn.key("none_of_these", "settle", doubt.id, 0)]],
    )


def settle_doubt(turn: Turn, doubt_id: int, item: int) -> None:
    doubt = turn.db.get(Doubt, doubt_id)
    if doubt and doubt.member_id == turn.member.id and item in (0, *doubt.candidates):
        importing.settle(turn.db, turn.member, doubt, turn.item(item).id if item else None, turn.now)
    next_doubt(turn)
