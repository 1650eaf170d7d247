"""What a typed rating says beside its title and score: features and company."""

from bot.language.audience import read_children
from bot.language.edges import DONE, PRAISE
from bot.language.english import FILLERS
from bot.language.lexicon import Lexicon
from bot.language.scores import ANY_SCORE, SCORE, Score, score_in
from bot.language.tokens import BREAK, Reading, rule

_FEATURE = rule(rf"(?P<name>[^\W\d]\w*(?: [^\W\d]\w*){{0,3}}?)(?: (?:,|is|was|were|gets|an?))* {SCORE}")
_FEATURE_AFTER = rule(rf"{SCORE} for(?: the| its)? (?P<name>[^\W\d]\w*(?: [^\W\d]\w*){{0,2}})")
_COMPANY = rule(r"(?:with|w) (?:my |the |our |a |some )?(?P<who>[^\W\d]\w*)(?= ,|$| \d)")
_SCORE_AFTER_COMPANY = rule(r"(?:with|w) (?:my |the |our )?\w+ (?:, )?(\d\d?(?:\.5)?)(?= ,|$)")


def take_features(reading: Reading, lexicon: Lexicon) -> dict[str, Score]:
    """A known feature counts anywhere. A new one needs a clause of its own, after the overall score."""
    features = {}
    for match in _FEATURE_AFTER.finditer(reading.text):
        parts = match["name"].split()
        if known := [
            " ".join(parts[:end]) for end in range(len(parts), 0, -1) if "".join(parts[:end]) in lexicon.features
        ]:
            features[known[0]] = score_in(match)
            reading.text = reading.text.replace(match[0], match["name"].replace(known[0], BREAK), 1)
    for match in list(_FEATURE.finditer(reading.text)):
        parts, before = match["name"].split(), reading.text.partition(match[0])[0]
        scored_before = bool(ANY_SCORE.search(before))
        known = [" ".join(parts[start:]) for start in range(len(parts)) if "".join(parts[start:]) in lexicon.features]
        adjacent = match.start("value") == match.end("name") + 1
        if known and scored_before and before.endswith(", ") and adjacent and parts[0] not in FILLERS | PRAISE:
            known = known[:1] * (known[0] == match["name"])  # "blak comedy" is not "comedy".
        scored_after = bool(ANY_SCORE.search(reading.text.partition(match[0])[2]))
        # "Airplane, so funny, 9" scores the whole, and "Avatar visuals 10" does not.
        if (
            known
            and (
                scored_before
                or scored_after
                or features
                or lexicon.features[known[0].replace(" ", "")] in lexicon.criteria
            )
            and (adjacent or " , " not in match[0] or scored_before or features)
        ):
            name = known[0]
        elif (
            scored_before
            and adjacent
            and not {parts[0], parts[-1]} & (FILLERS | PRAISE | DONE)
            and before.endswith(", ")
        ):
            name = match["name"]
        else:
            continue
        features[name] = score_in(match)
        reading.text = reading.text.replace(match[0], f"{match['name'].removesuffix(name)} {BREAK}", 1)
    return features


def take_context(reading: Reading, lexicon: Lexicon) -> str:
    said = reading.text
    if read_children(reading).children:
        if (last := _SCORE_AFTER_COMPANY.search(said)) and not ANY_SCORE.search(_FEATURE.sub("", reading.text)):
            reading.text = f"{last[1]} , {reading.text}"  # In "with the kids 10" it is no age.
        return lexicon.domain.children
    tokens = reading.text.split()
    for place in range(len(tokens)):
        length, names = lexicon.contexts.at(tokens, place)
        if length and (
            not {"with", "w", "and", "me"}.isdisjoint(tokens[max(place - 3, 0) : place + 3])
            or length > 1
            or tokens[place] == names[0]
        ):
            reading.text = " ".join(tokens[:place] + tokens[place + length :])
            return names[0]
    named = [match["who"] for match in reading.take(_COMPANY)]
    return next((who for who in named if who not in FILLERS and who not in lexicon.wishes and len(who) <= 20), "")
