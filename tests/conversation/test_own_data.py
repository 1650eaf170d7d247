import json
from contextlib import closing

import pytest
from sqlmodel import SQLModel

from bot.conversation.flows import own_data
from bot.services.home import open_database
from bot.services.installing import install
from bot.services.training import train
from bot.sources.packs import open_pack
from storage.tables import Incoming, Outgoing, Role
from tests.chat import Bot, settings_for

FORMULAS = "=SUM(A1)", "+1 Club", "-30- Again", "@Home Alone Again"


def attachment(answer):
    return answer.last.file.content


def rows_by_table(bot):
    with bot.app.database.read() as db:
        return {table.name: db.connection().execute(table.select()).all() for table in SQLModel.metadata.sorted_tables}


def test_an_export_restores_everything_in_a_new_bot(ann, bot):
    ann.say("Fargo 9, black comedy 10, acting 9")
    ann.say("Toy Story 6")
    ann.say("Toy Story 9.5 with the kids")
    rows = [
        "Alien,1979,7,@wet dog smell=2; =x factor=3; wet dog smell=2,-at the lake,rating,,",
        *(f"'{title},2020,5,,,rating,2024-02-01,typed" for title in FORMULAS),
        "Jaws,1972,4,,,rating,2024-02-01,typed",
        "Fargoo,,4,,,rating,2024-02-01,typed",
        *(f"Heat,1995,,,,{kind},2023-01-01," for kind in ("seen", "watchlist", "not_for_kids")),
        "Casino,1995,,,,dismissed,2023-01-01,",
    ]
    ann.upload("old.csv", "\n".join(["title,year,overall,features,context,kind,date,ids", *rows]).encode())
    exported = ann.export()
    assert len(exported) == 3 + len(rows)
    assert {"black comedy=10; acting=9", "kids", "'-at the lake"} < {cell for row in exported for cell in row.values()}
    assert not any(cell.startswith(("=", "+", "-", "@")) for row in exported for cell in row.values())

    content, moved = attachment(ann.say("/export")), bot.person("Ann")
    bot.clock.advance(days=1)
    assert "doubtful" not in moved.upload("tastebud.csv", content).text
    assert sorted(map(str, moved.export())) == sorted(map(str, exported))
    assert "=SUM(A1) (2020)" in moved.say("/history sum").text
    assert f"{len(exported)} that I had already" in ann.upload("tastebud.csv", content).text


def test_a_long_export_is_the_same_and_reaches_the_private_chat(open_bot, ann, monkeypatch):
    ann.say("Fargo 9")
    short = attachment(ann.say("/export"))
    monkeypatch.setattr(own_data, "MANY", 0)
    [message] = [message for message in ann.within(open_bot.group(ann)).say("/export").messages if message.file]
    assert (message.chat, message.file.content) == (ann.chat, short)


def test_the_other_forms(ann):
    ann.upload("a.csv", b"Title,Year,Rating,Date\nFargo,1996,7.5,2024-02-01\nOur Dog,2020,9,\nOur Cat,2020,3,")
    ann.upload("watchlist.csv", b"Title,Year\nHeat,1995")
    ann.say("/digest daily 18:30 Europe/Berlin")
    export = ann.say("/export")
    assert attachment(ann.tap("For Letterboxd", on=export)).decode().splitlines() == [
        "Title,Year,imdbID,tmdbID,Rating10,WatchedDate",
        *("Our Dog,2020,,,9,", "Our Cat,2020,,,3,", "Fargo,1996,,,8,2024-02-01"),
    ]
    rest = json.loads(attachment(ann.tap("Everything else", on=export)))
    assert (rest["member"]["name"], rest["member"]["zone"], len(rest["digest"])) == ("Ann", "Europe/Berlin", 1)


# A new table has to be named here, or else be filled by the person in the test below.
IMPERSONAL = {"meta", "blob", "invite", "worker"}


def leave_traces(bot, person, friend):
    person.say("Fargo 9")
    person.say("/rate Zebedee's Secret Film 2025")
    person.upload(
        "mine.csv",
        b"title,year,overall,features,kind,ids\nZebedee Two,2020,8,zebedee vibes=9,rating,imdb:tt9000001\n"
        b"Heat,1995,,,watchlist,\nAlien,1976,8,,rating,",
    )
    person.say("/digest daily 18:30 Europe/Berlin")
    person.say("/recommend")
    group = bot.group(person)
    person.within(group).tap("I'm in", on=person.within(group).say("/movienight"))
    person.within(group).say("/match")
    friend.within(group).say("/help")
    with bot.app.database.write() as db:
        db.add(Incoming(update_id=1, lane=person.account, event="Zebedee types", received_at=bot.clock()))
        db.add(Outgoing(chat=person.account, worker="w", message="for Zebedee"))
        db.add(Outgoing(chat=group, account=person.account, worker="w", message="Zebedee, 9/10"))


def test_forget_leaves_nothing_in_any_table(home, database_url):
    # The lookup is only booked: nothing in this test asks Wikidata.
    with closing(Bot(home, database_url=database_url, wikidata_url="http://127.0.0.1:9")) as bot:
        friend = bot.person("Bob", Role.OWNER)
        friend.say("Fargo 5")
        before, person = rows_by_table(bot), bot.person("Zebedee")
        leave_traces(bot, person, friend)
        filled = rows_by_table(bot)
        assert {name for name, rows in filled.items() if rows == before[name]} <= IMPERSONAL
        [member] = [row.id for row in filled["member"] if row.account == person.account]

        person.say("/forget")
        assert "erased everything" in person.tap("Yes, erase").text
        for name, rows in rows_by_table(bot).items():
            assert not any(row._mapping.get("member_id") == member for row in rows), name
            assert not any(trace in str(rows).lower() for trace in ("zebedee", str(person.account), "tt9000001")), name
        assert friend.ratings() == {"Fargo": 5}
        assert "zebedee" not in friend.say("/features").text


@pytest.mark.parametrize("confirmed", [False, True])
def test_forget_waits_for_its_confirmation(ann, confirmed):
    ann.say("Fargo 9")
    question = ann.say("/forget")
    assert "within 8 days" in question.text
    ann.tap("Yes, erase" if confirmed else "Cancel", on=question)
    assert ann.ratings() == ({} if confirmed else {"Fargo": 9})


def test_the_next_model_is_as_if_they_had_never_been(tmp_path):
    with closing(open_database(settings := settings_for(tmp_path))) as database:
        install(database, open_pack("books"), settings)
    with closing(Bot(tmp_path)) as bot:
        library, person, friend, emma = bot.app.library, bot.person("Zebedee"), bot.person("Bob"), bot.item("Emma")
        friend.say("Dune 8")
        untouched = train(bot.app.database, settings, tune=False).picker.popularity[emma]
        person.upload("a.csv", b"Title,Year,Rating\nEmma,1815,10\nZebedee Two,2020,8")
        learned = train(bot.app.database, settings, tune=False)
        assert learned.picker.popularity[emma] != untouched
        library.refresh()
        person.say("/forget")
        person.tap("Yes, erase")
        library.refresh()
        assert len(library.current.members) == 1
        assert "Zebedee Two" not in library.current.shelf.catalog.titles
        assert library.current.shelf.catalog.version != learned.catalog  # which is what starts a training
        assert len(friend.say("/recommend").titles) == 5
        assert train(bot.app.database, settings, tune=False).picker.popularity[emma] == untouched
