"""Messages that only make sense after a list: "shorter", "not that one", "more like the second"."""

from dataclasses import dataclass

from bot.language.english import ORDINALS
from bot.language.tokens import Reading, plain, rule, tokenise

_PLACE = rf"(?:the )?(?:number |no |nr )?(?P<place>[1-5]|{'|'.join(ORDINALS)}|that|this|it)(?: one)?"
_POINTING = {
    "like": rule(rf"(?:more |something )?(?:like|similar to) {_PLACE}"),
    "not": rule(rf"^(?:no , |but |and )?(?:not|skip|drop|remove|anything but) {_PLACE}(?= ,|$)"),
    "seen": rule(
        rf"^(?:i |ive |weve |we )?(?:already )?(?:seen|saw|watched|read) {_PLACE}(?: already| before)?(?= ,|$)"
    ),
    "card": rule(
        r"^(?:(?:ok|okay|yes|ooh|,|tell me about|more about|what about|show me|open|ill take|lets do|go with) )*"
        rf"(?:the |number |nr |(?=\w\w+ one))(?P<place>[1-5]|{'|'.join(ORDINALS)})(?: one)?(?: please| pls| ,)*$",
    ),
    "why": rule(rf"^(?:but )?why(?: {_PLACE})?(?: ,)*$"),
}
_SHIFTS = {
    "shorter": rule(r"shorter(?! than)|too long(?<!not too long)(?<!nothing too long)|less long"),
    "longer": rule(r"longer(?! than)|^too short"),
    "newer": rule(r"(?:newer|more recent|more modern)(?! than)(?<!or newer)|^(?:\w+ )?(?:are )?too old"),
    "older": rule(r"(?<!an )(?<!or )older(?! than| kids| child)|^too (?:new|recent|modern)"),
}
_MORE = rule(
    r"^(?:(?:show|give) (?:me|us) |any |some |got |what )?(?:more|others?|next|again|else|another(?: one)?|"
    r"different ones?)(?: please| pls)?(?: ,)*$",
    r"(?:something|anything) (?:else|different)",
    r"none of (?:those|these|them)",
    r"(?:seen|read) (?:them|those|these|all)(?: all| of (?:those|them|these))?",
    r"a different one",
)
_REFINING = rule(
    r"^(?:but|and|no|not|nothing|without|less|more|only|make it|actually|maybe|ok but|under|from|with|too|"
    r"same)",
    r"(?:what|how) (?:about|bout)|than (?:those|these|that|them)|^(?:\w+ , )?(?:they|she|he)|as well|(?:also|"
    r"too)(?= ,|$)",
    r"(?:for|suits?) (?:them|her|him)|those|these",
    r"instead|\w{3,}ier|darker|lighter",
)
_COMPLAINT = rule(r"^(?:(?:those|these|they|thats|theyre) (?:are |look |sound )?)?too")


@dataclass(frozen=True)
class FollowUp:
    pointing: str = ""  # what is said of one item of the list
    place: int | None = None  # which one: 1 is the first and 0 the last
    shifts: tuple[str, ...] = ()
    more: bool = False
    refining: bool = False
    rest: str = ""

    def __bool__(self) -> bool:
        return bool(self.pointing or self.shifts or self.more or self.refining)


def take_shifts(reading: Reading) -> tuple[str, ...]:
    return tuple(name for name, pattern in _SHIFTS.items() if reading.take(pattern))


def read_follow_up(text: str) -> FollowUp:
    reading = Reading(plain(tokenise(text)))
    refining, pointing, place = bool(_REFINING.search(reading.text)), "", None
    for name, pattern in _POINTING.items():
        for match in reading.take(pattern):
            pointing, word = name, match["place"] or ""
            place = int(word) if word.isdigit() else ORDINALS.get(word)
    shifts = take_shifts(reading)
    more = bool(reading.take(_MORE))
    complains = bool(reading.take(_COMPLAINT, "less"))
    # Untouched text keeps its capitals, which tell titles from ordinary words.
    return FollowUp(
        pointing,
        place,
        shifts,
        more,
        refining or complains,
        reading.text if pointing or shifts or more or complains else text,
    )
