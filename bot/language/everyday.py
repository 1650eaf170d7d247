"""Everyday English. These words are never taken for a slip, and alone they are weak evidence of a title."""

from bot.language.english import word_set

VERBS = word_set("""
    absorb adore agree allow annoy ask ate beat became become began begin believe bet blew blow bore bother bought
    break broke brought buy call came cancel care carry catch change check come cook cost count cried cry deliver
    destroy die disappoint drag drink drove earn eat end expect fall feed fell felt finish fit flew forget forgot
    found freak gone grab grew grow guess handle happen hear heard held hold hope hurt join keep kept kill knew known
    laugh learn leave left listen live look lose lost mean meant meet mess met miss move open paid pass pay play prove
    reckon relax remain remember remind rock ruin run said sat say scare seem seen send sent shock shook sleep slept
    sob sound spend spent stand stay stick stood stop stuck suck suit suppose surprise take taken talk thank thought
    told took tried turn understand understood unwind use visit wait wake walk waste went win wish woke won wonder
    work worry wreck write wrote
""")
ADVERBS = word_set("""
    again ago ahead almost alone already always anyway anyways asap away back btw currently def defo earlier easily
    enough especially ever exactly far finally fr frankly genuinely highkey idk imho imo kinda lately least legit lmao
    lowkey nearly never ngl obviously often omg once otherwise overall personally probably rn sadly seriously simply
    somehow sometimes somewhat soon sorta still tbf tbh tho truly twice ugh unfortunately usually wow yesterday yet
""")
_OTHERS = word_set("""
    able across against ages air alright amount attention auction average aviation awake awkward baby background
    banger bedtime beer big birthday bloody book bottle boy brain breakup busy cast chance character cheap choice
    class clue cold company couch course cup date days detect different dinner dire disappointment drivel due during
    early easy ending entire episode exam excerpt exhausted expansion experience eye face fair fan favorite favourite
    fiction fire first flat flight flu forever fraction free fresh full further game gem girl goat god goodness guest
    guy half hand hard head headache heart high holiday hot hour house huge hungover hype ill interesting job joy
    kindly knackered large late less letdown level life line load loss loud low main masterpiece match matter mediocre
    middle minute mistake moment money month moved musician name near nonsense normal note notice number occasion
    offer office okish opinion option own pace part party past peak people person phone piece pizza place plain plan
    plus point poor pure quality question quiet rain raining rather ready reason rest ride room rough round same scene
    school screen second section sense serious several shame shift sick side simple since single sir slog small snack
    snow sorry span special spot straight stressed stunning such summer sure table takeaway taste tea telly term
    terrorist third till tired total train treat trip true tv until usual version viewing watchable weather whatever
    while wife wine winter woman word world worse worst wrong young
""")
EVERYDAY = VERBS | ADVERBS | _OTHERS


def is_among(word: str, stems: frozenset[str]) -> bool:
    """In any regular form, as "dragged" is of "drag"."""
    if word in stems:
        return True
    for ending in "s", "ed", "ing", "ly":
        if word.endswith(ending) and len(stem := word.removesuffix(ending)) > 2:
            dropped_e = ending != "s" and f"{stem}e" in stems
            return stem in stems or dropped_e or (stem[-1] in (stem[-2], "e") and stem[:-1] in stems)
    return False
