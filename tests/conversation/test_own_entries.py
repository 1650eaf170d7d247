import threading
from contextlib import closing

import pytest

from bot.conversation import scheduled
from bot.services import lookups
from bot.sources.wikidata import Wikidata
from storage import items
from tests.chat import Answer, Bot
from tests.serving.process import eventually
from tests.stand_in_wikidata import Film, Reply, StandInWikidata

FILMS = [
    Film("Q1", "The Salt Orchard", ["tt9000001"], ["2026-03-08"], minutes=[101], directors=["Ines Maro"]),
    Film("Q2", "Twin Harbours", ["tt9000002"], ["1961-01-01"], genres=["drama film"]),
    Film("Q3", "Twin Harbours", ["tt9000003"], ["2026-01-01"], genres=["comedy film"]),
    Film("Q4", "Fargo", ["tt0116282"], ["1996-03-08"], names={"pl": ["Śnieżne Pustkowie"]}),
]


@pytest.fixture(scope="module")
def _service():
    with StandInWikidata(FILMS) as service:
        yield service


@pytest.fixture
def service(_service):
    _service.searches.clear()
    _service.queries.clear()
    return _service


@pytest.fixture(scope="module")
def bot(_service, template, tmp_path_factory):
    home = template.copy(tmp_path_factory.mktemp("lookups") / "home")
    with closing(Bot(home, wikidata_url=_service.url)) as bot:
        yield bot


@pytest.fixture
def ann(bot):
    return bot.person("Ann")


def look_up(bot):
    """One round of the background's work."""
    app = bot.app
    if found := lookups.ask_wikidata(app.database, Wikidata(app.settings.wikidata_url), bot.clock()):
        with app.database.write() as db:
            return Answer(scheduled.looked_up(app, db, *found))
    return None


def rate_new(person, title, score):
    person.say(f"/rate {title}")
    if any(label.startswith("Add “") for label in person.shown.labels):
        person.tap("Add “")
    return person.tap(str(score))


def held(person):
    return [(row["title"], row["year"], row["overall"]) for row in person.export()]


def listed(bot):
    with bot.app.database.read() as db:
        return items.count(db)


def test_stray_text_and_files_are_never_looked_up(bot, ann, service):
    for text in "see you at the salt orchard", "Quillfeather Junction", "Quillfeather Junction 8":
        ann.say(text)
    assert ann.export() == []
    ann.upload("a.csv", b"Title,Rating\nOur Own Home Video,8")
    assert (look_up(bot), service.queries) == (None, [])


def test_a_lookup_sends_only_the_title_holds_up_nobody_and_keeps_the_rating(bot, ann, service):
    rate_new(ann, "the salt orchard", 9)
    service.answering.clear()
    told = []
    (asking := threading.Thread(target=lambda: told.append(look_up(bot)))).start()
    eventually(lambda: service.queries)
    assert "Fargo (1996)" in ann.say("Fargo 7").text
    service.answering.set()
    asking.join()
    assert service.searches == ["the salt orchard"]
    assert str(ann.account) not in "".join(service.queries)
    assert told[0].text == "I looked up “the salt orchard”: it is The Salt Orchard (2026)."
    assert held(ann) == [("The Salt Orchard", "2026", "9"), ("Fargo", "1996", "7")]
    assert "Ines Maro" in ann.tap("About it", on=told[0]).text


def test_a_local_title_merges_into_the_catalogues_item(bot, ann):
    before = listed(bot)
    rate_new(ann, "Śnieżne Pustkowie", 8)
    assert "it is Fargo (1996)" in look_up(bot).text
    assert (held(ann), listed(bot)) == ([("Fargo", "1996", "8")], before)
    ann.say("/undo")
    assert ann.export() == []


def test_of_several_namesakes_the_person_chooses(bot, ann):
    rate_new(ann, "Twin Harbours", 6)
    question = look_up(bot)
    assert sorted(question.labels) == ["Twin Harbours (1961)", "Twin Harbours (2026)"]
    assert held(ann) == [("Twin Harbours", "", "6")]
    ann.tap("2026", on=question)
    assert held(ann) == [("Twin Harbours", "2026", "6")]


def test_a_failed_lookup_is_tried_again_later_and_an_unknown_title_stays(bot, ann, service):
    service.failures.append(Reply(503))
    rate_new(ann, "Marzipan Xylophone 2025", 5)
    assert (look_up(bot), look_up(bot), len(service.queries)) == (None, None, 1)
    bot.clock.advance(minutes=2)
    assert (look_up(bot).messages, service.searches) == ([], ["Marzipan Xylophone"])
    bot.clock.advance(days=30)
    assert (look_up(bot), held(ann)) == (None, [("Marzipan Xylophone", "2025", "5")])


def test_an_entry_reaches_others_once_a_second_person_has_typed_it(bot, ann):
    bob, cy, title = bot.person("Bob"), bot.person("Cy"), "Zugzwang Picnic (2024)"
    before = listed(bot)
    rate_new(ann, title, 10)
    assert look_up(bot).messages == []
    assert listed(bot) == before
    assert "Zugzwang Picnic" not in str(cy.say("zugzwang picnic"))
    rate_new(bob, "zugzwang picnic 2024", 9)
    bot.app.library.refresh()
    assert listed(bot) == before + 1
    assert title in cy.say("zugzwang picnic").text
    assert held(bob) == [("Zugzwang Picnic", "2024", "9")]


def test_with_lookups_off_a_title_is_kept_as_typed(open_bot):
    ann = open_bot.person("Ann")
    assert "keep it as you typed it. " in ann.say("/rate Quokka Xylophone 2026").text
    ann.tap("7")
    assert held(ann) == [("Quokka Xylophone", "2026", "7")]
    with open_bot.app.database.read() as db:
        assert not items.any_lookup_due(db, open_bot.clock())
