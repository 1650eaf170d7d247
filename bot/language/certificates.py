"""Words that ask for a certificate."""

import re
from collections.abc import Mapping

from bot.language.tokens import Reading, rule

NOT_ADULT = 16  # the oldest age that rules out whatever is for adults only
_ADULT = (
    r"(?:rated r|r rated|r ratings?|r|18s?|18 rated|rated 18|x rated|nc 17|adult (?:content|stuff|themes)|explicit)"
)
_NO_ADULT_CONTENT = rule(
    r"(?:no|not|nothing|non|without|avoid|below|under|isnt|cant|mustnt|shouldnt|except|anything but|(?:dont|"
    r"doesnt|cant|wont|do not|not) "
    rf"(?:do|watch|like|allow|want|allowed|allowed to watch))(?: an?| any| anything| thats| be| with| too)* {_ADULT}",
    rf"{_ADULT}(?: \w+)? (?:(?:is|are) (?:out|banned|off limits|a no|not ok|not allowed))",
)


class Certificates:
    def __init__(self, caps: Mapping[str, int]) -> None:
        """`caps` maps each certificate to the age that it comes to."""
        self._caps = caps
        any_name = "|".join(map(re.escape, caps)) or "$^"
        # One letter alone is a certificate only beside a word that says so: "u" is mostly "you".
        long_name = "|".join(re.escape(name) for name in caps if len(name) > 1) or "$^"
        self._named = rule(
            r"(?:(?:nothing|no|not) (?:rated )?(?:above|over|higher than|stronger than|more than|past|beyond) )?"
            rf"(?:(?:rated|cert|certificate|keep it) ({any_name})|({any_name}) (?:rated|rating|cert|certificate|only)"
            rf"|({long_name}))(?: or (?:lower|under|below|less|{any_name}))?"
        )

    def read(self, reading: Reading) -> int | None:
        """The age that comes to the certificate asked for."""
        if not self._caps:
            return None
        reading.text = reading.text.replace("pg 13", "pg13")
        ages = [NOT_ADULT for _ in reading.take(_NO_ADULT_CONTENT)]
        return min(
            ages + [self._caps[match[match.lastindex or 0]] for match in reading.take(self._named)], default=None
        )
