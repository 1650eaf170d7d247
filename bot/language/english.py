"""The English words that the readers of messages know, apart from those of the domain."""


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def _numbered(words: str, first: int) -> dict[str, int]:
    return {word: number for number, word in enumerate(words.split(), first)}


NUMBERS = _numbered(
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty",
    0,
)
ROMAN = _numbered("ii iii iv v vi vii viii ix x", 2)
ORDINALS = _numbered("first second third fourth fifth", 1) | _numbered("1st 2nd 3rd 4th 5th", 1) | {"top": 1, "last": 0}
DECADES = _numbered("twenties thirties forties fifties sixties seventies eighties nineties noughties", 192)
WEEKDAYS = _numbered("monday tuesday wednesday thursday friday saturday sunday", 0)
ARTICLES = word_set("the a an")
PART_WORDS = word_set("part pt episode ep vol volume chapter")

NEGATIONS = word_set(
    "no not non nothing without except excluding avoid skip never nor neither minus dont doesnt cant wont isnt arent "
    "hate hates dislike dislikes refuse refuses detest detests loathe loathes none zero nobody cannot banned "
    "allergic enough mustnt shouldnt wouldnt aint exclude ban sans didnt nope"
)
SOFTENERS = word_set("too overly less fewer")
CONTRASTS = word_set(
    "but though however otherwise just maybe instead so want wants need needs give prefer prefers love loves rather"
)

ASKING = word_set(
    "recommend recommendation recommendations reccs recs rec suggest suggestion suggestions something anything "
    "pick choose "
    "sumthing smth sth summat somethin "
    "advise advice ideas idea mood fancy craving looking surprise similar"
)

FILLERS = (
    ASKING
    | ARTICLES
    | word_set("""
    i im ive id ill me my mine myself we weve wed well us our you your youve u ur he she hes shes they theyre them
    their his her it its that thats this these those there theres here who whos what whats wat which when where how
    why is are am was were be been being do does did have has had having can could would will should shall may might
    must get gets got getting go going gonna gotta make makes made let lets put find finding show tell know think need
    needs want wants wanna wanted give gimme hit throw bring help try like likes liked love loves loved enjoy enjoys
    prefer prefers feel feeling and or but so if as than then though also too just only even still either both all any
    some every each else other another of for to with w in on at by from about into up out off over around through
    along together between after before please pls plz thanks thx cheers hi hey hello hiya yo ok okay yes yeah well um
    hmm oh lol haha bro mate man dude bot good great nice decent best better top proper solid really very quite pretty
    super real actual actually literally honestly kind sort type bit little lot lots more most much many one ones
    thing things stuff few couple list options tonight tonite today tomorrow now night evening afternoon morning
    weekend day week time next later right once monday tuesday wednesday thursday friday saturday sunday rainy lazy
    home sofa couch bed dinner ideally preferably maybe perhaps possible fine bonus points worth start starring star
    stars featuring directed everyone everybody whole sit down keep mind suitable appropriate friendly safe old year
    years aged age theme themed genre vibe vibes style rated lower max absolutely definitely totally please way set
    long interesting kindly watchable option
""")
)
