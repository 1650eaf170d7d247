"""The words with which people mention children."""

from bot.language.english import word_set
from bot.language.tokens import NOUN, either

# The age that each stage of life is taken for.
STAGES = {
    3: "baby|babies|bub|bubs|infants?|toddlers?|tots?|newborns?|nursery|daycare|threenagers?",
    4: "pre ?school(?:ers?)?|pre k|reception|playgroup",
    5: "kinderg[ae]r[td]e?n(?:e?rs?)?|(?:primary|elementary|grade|junior) school(?:ers?)?|cubs|brownies|scouts",
    10: "pre ?teens?|tween(?:ager)?s?",
    11: "(?:middle|secondary) school(?:ers?)?|junior high",
    13: r"teens|teenagers?|teenaged?(?! (?:drama|comedy|romance))|(?:(?<=my )|(?<=our ))teen|high schoolers?|"
    r"young teen|(?<=a )minor(?= ,|$)|adolescents?|minors|underage|(?<=for a )teen|(?<=with a )teen|"
    r"teen (?:friendly|appropriate)",
}
_RELATIVES = word_set(
    "kid kids kds kidz kiddo kiddos kiddie kiddies kiddy child childs children childrens son sons daughter daughters "
    "niece nieces neice nephew nephews nefew"
)
CHILD_WORDS = _RELATIVES | word_set("""
    twins triplets youngest oldest eldest youngster youngsters littles littlest littlies bairn bairns weans sprog
    sprogs nipper nippers munchkin munchkins rugrats tykes ankle offspring pupils schoolkids schoolchildren grandkids
    grandchildren grandson granddaughter grandbabies stepson stepdaughter toddler toddlers tween tweens tot tots
    preteen preteens infant infants minors preschooler teenager teenagers family babysitting playdate sleepover kinder
    enfants ninos hijos bambini
""")
LITTLE_ONE = (
    r"(?:little|lil|wee|small|young|younger|tiny|baby|kid) (?:ones?|uns?|guys?|girls?|boys?|man|lad|lass|lady|dudes?|"
    r"brothers?|sisters?|bro|sis|siblings?|cousins?|people|humans?|monsters|viewers?|audience|ears|eyes|kids?|"
    r"child(?:ren)?)"
    r"|littles|littlest|littlies|youngest|young(?:in|un|ling)s?|(?:my|our) (?:little|lil|wee|small|mini) \w+"
)
CHILD = either(
    LITTLE_ONE,
    rf"(?:older )?(?:(?:grand|step|god|school|foster) ?)?{either(*sorted(_RELATIVES))}",
    r"twins|triplets|oldest|eldest|youngsters?|bairns?|weans?|sprogs?|nippers?|munchkins?|rugrats?|tykes?|"
    r"ankle biters?|juniors|small fry|young folks?",
    r"(?:first|second|last) ?born|brood|offspring|pupils|grandbab(?:y|ies)|grandies|kinder|enfants?|ninos?|"
    r"hij[oa]s?|bambin[io]|mini me",
    r"(?:my|our|her|his|their) (?:\w+ )?(?:boys?|girls|lad|lads(?= just| turn| nearly| only| \d)|lass|class|"
    r"students)|(?<!me and )(?:my|our) girl",
    r"(?:(?<=for )|(?<=with ))an? (?:boy|girl)|(?:boy|girl)s?(?= of \d\d?\b)",
)
FAMILY = either(
    r"(?:whole|entire|all the|all|with|with the|with my|for the|for my|for our|as a|for|for a|and my|and the) "
    r"fam(?:ily|ilies)?(?! (?:drama|saga|ties))",
    rf"fam(?:ily)?(?= (?:friendly|{NOUN}|night|viewing|safe|comedy|adventure|fun|one|animation|"
    r"musical|fantasy|time|stuff|appropriate|oriented|pick|option|christmas|action|watch|please|pls|of|sci|cartoon|"
    r"evening|afternoon|classic|entertainment|suitable)\b| ,|$)",
    r"all ages|age appropriate|sleepover|slumber party|play ?date|baby ?sit(?:ting|ter)?|nanny(?:ing)?|school night",
    r"half term|school (?:holidays?|trip)|classroom|bedtime story",
)
