"""`/export` and `/forget`."""

from collections.abc import Callable

from bot.conversation.replies import Attachment
from bot.conversation.turn import Courier, Turn
from bot.services.exporting import everything_else, records_of
from bot.sources.exports import Record, write_export, write_letterboxd
from storage import groups, members, meta
from storage.database import Transaction
from storage.tables import Role

FORMS = "tastebud", "letterboxd", "everything"
MANY = 2000  # ratings and marks


def export(turn: Turn, text: str) -> None:
    export_as(turn, FORMS.index(text.lower()) if text.lower() in FORMS else 0)


def export_as(turn: Turn, place: int) -> None:
    form, turn.replaces = FORMS[place % len(FORMS)], None
    if form == "everything":
        turn.show(
            turn.say("files.everything"),
            file=Attachment("tastebud-account.json", everything_else(turn.db, turn.member)),
        )
        return
    count, content = _written(turn, write_export if form == "tastebud" else write_letterboxd)
    others = [other for other in FORMS[1:] if form == "tastebud" and (other != "letterboxd" or turn.domain.letterboxd)]
    keys = [turn.key(other, "+export", FORMS.index(other)) for other in others]
    turn.show(turn.say(f"files.{form}", count=count), [keys], file=Attachment(f"{form}.csv", content))


def _written(turn: Turn, write: Callable[[list[Record]], bytes]) -> tuple[int, bytes]:
    """How many records there are, and their file. A long one is made outside the step, so that nobody waits for it."""
    member_id, vocabulary = turn.member.id, turn.words.vocabulary

    def written(db: Transaction) -> tuple[int, bytes]:
        records = records_of(db, member_id, vocabulary)
        return len(records), write(records)

    def written_outside(_: Courier) -> tuple[int, bytes]:
        with turn.app.database.read() as db:
            return written(db)

    held = turn.person().opinions
    return turn.outside(written_outside) if len(held.ratings) + len(held.marks) > MANY else written(turn.db)


def ask_to_forget(turn: Turn, _: str) -> None:
    lines = [turn.say("files.forget", days=turn.app.settings.backups + 1)]
    lines += [turn.say("files.forget_owner")] * (turn.member.role == Role.OWNER and turn.member.account is not None)
    turn.show("\n\n".join(lines), [[turn.key("forget", "forget", 1), turn.key("cancel", "forget", 0)]])


def forget(turn: Turn, confirmed: int) -> None:
    if confirmed:
        turn.app.forget(turn.member)
        members.erase(turn.db, turn.member)
        # Their own entries and features leave every process's memory, and the model is trained again.
        meta.touch(turn.db, "catalog", "vocabulary")
        if turn.app.settings.access != "open":
            groups.close_those_without_members(turn.db)
        turn.known = None
    turn.show(turn.say("files.forgotten" if confirmed else "files.not_forgotten"))
