"""Whether a message asks for suggestions at all."""

from bot.language.english import ASKING, word_set
from bot.language.tokens import rule

_ASKS = rule(
    *sorted(ASKING),
    r"(?:what|wat|whats|which|wot|wut)(?: \w+){0,3} (?:should|shall|shud|shld|can|could|do|to|good|worth|next|else|on)"
    r"(?! you do| u do)",
    r"(?:give|show|find|get|hit|help) (?:me|us)",
    r"what now|now what|go on then|(?:what|how) about tonight|whatever you|popular|crowd pleaser|guilty pleasure",
    r"an? masterpiece|(?:award|oscar) winn\w+|cant sleep",
    r"vibes?|must (?:sees?|watch|read)|background|bangers?|(?:give|show) to (?:me|us)|options|entertain (?:me|us)",
    r"gimme|hook me up|sort (?:me|us) out",
    r"(?:i|we|id|wed|im|were|who) (?:\w+ )?(?:want|need|like|wanna|after|feel like|up for)",
    r"^(?:need|want)",
    r"(?:any|some|a|know) (?:good|great|decent|nice)",
    r"best(?! \w+ \w+$)|got any|bored|(?:what|wat|whatcha)(?: have| do)?(?: you| u| ya)? got|(?:your|"
    r"dealers) (?:call|choice)",
)
_ONLY_ASKS = rule(r"recommend|suggest|pick|choose|what should (?:i|we) (?:\w+ )?(?:tonight|now)")
_ABOUT_ONE = rule(r"^(?:is|was|does|did|has|are) (?:it|that|this|he|she|they|there a sequel)")
_QUESTION = rule(
    r"^(?:and |but |so )?(?:who|whos|when|where|wheres|why(?! not| dont)|how(?! about| bout))",
    r"^(?:what|whats)(?: is)? (?:it|that|this|your|ur|time|year|day|the (?:date|news|score|time|capital|meaning|"
    r"plot|ending))",
    r"^(?:do|did|are|have|can) (?:you|u)(?! (?:know|have|got|do|please|recommend|suggest|find|give|get|help|"
    r"pick|choose|show))",
)
_ERRAND = rule(
    r"download|torrent|pirate it|tickets?|showtimes?|recipes?|password|subscription|restaurants?|translate|homework",
    r"^what does \w+(?: \w+)? mean",
    r"write (?:me )?an? \w+|tell (?:me )?(?:a joke|a story|the)",
    r"^(?:please |can you )?(?:cancel|order|buy|call|remind|delete|book (?:me|us|a)|set an?|turn (?:on|off)|play some)",
    r"(?:the|hows|whats) weather(?! is| outside)",
)
_LOOKS_BACK = rule(
    r"(?:thanks?|thank you|thx|cheers|ty)(?: so much| a lot)? for",
    r"(?:(?:that|this)(?: \w+)?|^the \w+|it|\w+ one) was",
    r"(?:loved|liked|hated|enjoyed|watched|saw) (?:it|that|the \w+$)",
    r"^(?:ok |okay |cool )?(?:, )?(?:great|good|nice|perfect) (?:pick|choice|call|shout|suggestion|"
    r"recommendation|rec)s?",
    r"(?:ill|we will|well|gonna) (?:\w+ )?(?:it|that|this)(?! one is)",
)
_ELSEWHERE = rule(
    r"taxi|cab|refund|songs?|book|eat|wear|cook|pizza|coffee|drink|phone|email|address|account|money|job|hotel|gift",
    r"(?:my|the) (?:ratings|data|history|scores)|wrong|broken|you (?:can do|mean)|pick (?:me|us) up at|good idea",
)
_COMMENT = rule(
    r"^(?:thats|youre|ur|its|sounds|how|this is|that is|you are|so)(?: so| very| really| pretty| a bit)? \w+(?: ,)*$",
    r"^(?:im |were )?watching (?:it|that)",
    r"^my \w+ (?:is|are|was) (?:so |very |really )(?!bored)\w+(?: ,)*$",
)
_FIRM = word_set("age children genres avoided people like first_year last_year longest shortest")
_WITH = word_set("with w and for night tonight over alone myself own just date anniversary here visiting")


class Wording:
    """How a message is put, given the kinds of wish that were found in it and the words that were not understood."""

    def __init__(self, said: str, wishes: set[str], unknown: int, strange: int, *, names_noun: bool) -> None:
        """`strange` counts the unknown words that are not even everyday ones."""
        self._said, self._wishes, self._names_noun = said, wishes, names_noun
        self._firm, self._soft = bool(wishes & _FIRM), bool(wishes - {"context"})
        self._worded = bool(_ASKS.search(said))
        self.off_topic = self._is_errand() or self._is_question() or self._is_comment()
        self.asks = not self.off_topic and (
            (self._worded and (bool(wishes) or names_noun or strange < 3)) or (names_noun and not unknown)
        )
        # Without the wording of a request, it takes a firm wish, or a softer one among few other words.
        hinted = self._soft or names_noun or (bool(wishes) and (not unknown or not _WITH.isdisjoint(said.split())))
        plainly = self._firm or (hinted and strange < 3 and (names_noun or unknown < 6))
        self.is_request = self.asks or (plainly and not self.off_topic)

    def _insists(self) -> bool:
        return bool(_ONLY_ASKS.search(self._said)) or (self._worded and self._soft)

    def _is_errand(self) -> bool:
        if not (self._wishes or self._names_noun) and _ELSEWHERE.search(self._said):
            return True
        return bool(_ERRAND.search(self._said)) and not (
            (self._firm and self._insists()) or "what should" in self._said
        )

    def _is_question(self) -> bool:
        if _ABOUT_ONE.match(self._said):
            return not (self._soft and self._insists())
        wants_a_list = not self._wishes.isdisjoint({"children", "genres"})
        return bool(_QUESTION.match(self._said)) and not (
            wants_a_list or (self._insists() and (self._soft or self._names_noun))
        )

    def _is_comment(self) -> bool:
        goes_on = not {"another", "more", "next", "else", "something"}.isdisjoint(self._said.split())
        wishes = bool(self._wishes - {"context", "children", "wanted"}) or (self._worded and self._soft)
        return not goes_on and bool(
            (not self._worded and _COMMENT.match(self._said)) or (not wishes and _LOOKS_BACK.search(self._said))
        )
