"""Films from Wikidata. One query picks the films and another fetches their facts, so that each stays cheap."""

import re
import time
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from functools import partial
from string import Template

from bot.errors import Refusal
from bot.sources.entries import Entry
from bot.sources.sparql import Binding, Endpoint, literal
from bot.sources.wikidata_facts import Facts, entity_id
from bot.text import squashed
from bot.wording import say

DEFAULT_URL = "https://query.wikidata.org/sparql"
BATCH = 200  # films a query
FIND_TIMEOUT = 5.0
LONGEST_TITLE = 250

_NAMED = Template("""
SELECT DISTINCT ?film ?sitelinks WHERE {
  SERVICE wikibase:mwapi {
    bd:serviceParam wikibase:endpoint "www.wikidata.org"; wikibase:api "EntitySearch"; wikibase:limit "once";
                    mwapi:search $title; mwapi:language "en"; mwapi:limit "50".
    ?film wikibase:apiOutputItem mwapi:item.
  }
  ?film wdt:P31/wdt:P279* wd:Q11424. hint:Prior hint:gearing "forward".
  ?film wikibase:sitelinks ?sitelinks.
} ORDER BY DESC(?sitelinks) LIMIT 20""")

_WITH_IMDB_IDS = Template("SELECT DISTINCT ?film WHERE { VALUES ?imdb { $ids } ?film wdt:P345 ?imdb. }")

# The kinds are film, and its feature, animated, animated feature and anime subclasses: walking them all is too slow.
_OF_YEAR = Template("""
SELECT DISTINCT ?film ?sitelinks WHERE {
  VALUES ?kind { wd:Q11424 wd:Q24869 wd:Q202866 wd:Q29168811 wd:Q20650540 }
  ?film wdt:P577 ?date. hint:Prior hint:rangeSafe true.
  FILTER("$year-01-01T00:00:00Z"^^xsd:dateTime <= ?date && ?date <= "$year-12-31T23:59:59Z"^^xsd:dateTime)
  ?film wdt:P31 ?kind; wikibase:sitelinks ?sitelinks.
  FILTER(?sitelinks >= 8 && ?date <= NOW())
} ORDER BY DESC(?sitelinks) LIMIT 600""")

# A row a fact: columns would multiply cast by genres by dates. psn: gives a duration in seconds, whatever its unit.
_FACTS = Template("""
SELECT ?film ?filmLabel ?fact ?value ?valueLabel ?fame WHERE {
  VALUES ?film { $films }
  { ?film rdfs:label|skos:altLabel ?value. $in_languages BIND("name" AS ?fact) }
  UNION { ?film wdt:P345 ?value. BIND("imdb" AS ?fact) }
  UNION { ?film wdt:P577 ?value. BIND("date" AS ?fact) }
  UNION { ?film p:P2047 [ a wikibase:BestRank; psn:P2047/wikibase:quantityAmount ?value ]. BIND("seconds" AS ?fact) }
  UNION { ?film wdt:P1657 ?value. BIND("certificate" AS ?fact) }
  UNION { ?film wdt:P136|wdt:P31 ?value. BIND("genre" AS ?fact) }
  UNION { ?film wdt:P57 ?value. BIND("director" AS ?fact) }
  UNION { ?film wdt:P161|wdt:P725 ?value. ?value wikibase:sitelinks ?fame. BIND("cast" AS ?fact) }
  UNION { ?film wikibase:sitelinks ?value. BIND("sitelinks" AS ?fact) }
  UNION { [] schema:about ?film; schema:isPartOf <https://en.wikipedia.org/>; schema:name ?value.
          BIND("page" AS ?fact) }
  SERVICE wikibase:label { bd:serviceParam wikibase:language "en,mul". }
}""")

Select = Callable[[str], list[Binding]]


class Wikidata:
    """Keep one for the life of a process: it remembers when the service has asked for a pause."""

    def __init__(
        self,
        url: str = DEFAULT_URL,
        sleep: Callable[[float], object] = time.sleep,
        timeout: float = 70,  # seconds; the service itself gives up after 60
        clock: Callable[[], float] = time.time,
    ) -> None:
        endpoint = Endpoint(url, sleep, clock)
        self._patiently = partial(endpoint.select, timeout=timeout)
        self._at_once = partial(endpoint.select_now, timeout=min(timeout, FIND_TIMEOUT))

    def find(self, title: str) -> list[Entry]:
        """Films that go by this title in any language, best known first. Their only alias is the one that matched."""
        if len(title) > LONGEST_TITLE:
            raise Refusal(say("sources.title_too_long", limit=LONGEST_TITLE))
        if not (wanted := squashed(title)):
            return []
        films = _films(self._at_once, _NAMED.substitute(title=literal(title)), in_languages="")
        narrowed = (replace(film, aliases=[a for a in film.aliases if squashed(a) == wanted]) for film in films)
        return [film for film in narrowed if film.aliases or squashed(film.title) == wanted]

    def details(self, imdb_ids: Collection[str], languages: Iterable[str] = ()) -> list[Entry]:
        """What Wikidata knows of up to `BATCH` films, given as "tt0114709", with local titles as aliases."""
        if not imdb_ids:
            return []
        query = _WITH_IMDB_IDS.substitute(ids=" ".join(map(literal, imdb_ids)))
        asked = {f"imdb:{imdb_id}" for imdb_id in imdb_ids}
        return [film for film in _films(self._patiently, query, _in(languages)) if asked.intersection(film.keys)]

    def released(self, year: int, languages: Iterable[str] = ()) -> list[Entry]:
        """Notable films that first came out in this year, best known first."""
        films = _films(self._patiently, _OF_YEAR.substitute(year=year), _in(languages))
        return [film for film in films if film.year == year]


def _in(languages: Iterable[str]) -> str:
    """`mul` holds a name that is the same in many languages, and which may then be in none of them."""
    codes = dict.fromkeys(["en", "mul", *map(str.lower, languages)])
    return f"FILTER(LANG(?value) IN ({', '.join(map(literal, codes))}))"


def _films(select: Select, query: str, in_languages: str) -> list[Entry]:
    picked = (entity_id(row.get("film", "")) for row in select(query))
    films = [film for film in picked if re.fullmatch(r"Q\d+", film)]
    rows = defaultdict[str, list[Binding]](list)
    for start in range(0, len(films), BATCH):
        batch = " ".join(f"wd:{film}" for film in films[start : start + BATCH])
        for row in select(_FACTS.substitute(films=batch, in_languages=in_languages)):
            rows[entity_id(row.get("film", ""))].append(row)
    return [entry for film in films if (entry := Facts(film, rows[film]).entry())]
