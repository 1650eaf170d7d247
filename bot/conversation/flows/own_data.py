"""`/export` and `/forget`."""

from bot.conversation.replies import Attachment
from bot.conversation.turn import Turn
from bot.services.exporting import everything_else, records_of
from bot.sources.exports import write_export, write_letterboxd
from storage import groups, members, meta
from storage.tables import Role

FORMS = "tastebud", "letterboxd", "everything"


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
    records = records_of(turn.db, turn.member, turn.words.vocabulary)
    others = [other for other in FORMS[1:] if form == "tastebud" and (other != "letterboxd" or turn.domain.letterboxd)]
    keys = [turn.key(other, "+export", FORMS.index(other)) for other in others]
    content = (write_export if form == "tastebud" else write_letterboxd)(records)
    turn.show(turn.say(f"files.{form}", count=len(records)), [keys], file=Attachment(f"{form}.csv", content))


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
