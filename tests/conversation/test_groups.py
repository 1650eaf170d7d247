import pytest

from bot.conversation.events import Migrated, Origin
from storage import groups


@pytest.fixture
def chat(open_bot, ann):
    return open_bot.group(ann)


@pytest.fixture
def party(open_bot, ann, chat):
    return [person.within(chat) for person in (ann, open_bot.person("Bob"), open_bot.person("Cy"))]


def test_a_whole_night(open_bot, ann, party):
    night = party[0].say("/movienight comedy under 2 hours, the kids are 7 and 9")
    assert "suits age 7, comedy, at most 120 min" in night.text
    for person in party:
        night = person.tap("I'm in", on=night)
    assert "In: Ann, Bob and Cy" in night.text
    winner = night.titles[2]
    for person, place in zip(party, "313", strict=True):
        last = person.tap(f"👍 {place}.", on=night)
    assert f"The winner is {winner}" in last.text
    assert "closed" in party[1].tap("👍 2.", on=night).toast

    def asked():
        return [answer for answer in open_bot.unasked() if answer.last.chat == party[0].chat]

    assert asked() == []
    open_bot.clock.advance(days=1)
    [question] = asked()
    assert question.text.startswith(f"Ann, Bob and Cy: how was {winner}?")
    scored = party[0].tap("9", on=question)
    assert (scored.messages, "9/10" in scored.toast) == ([], True)
    assert [(row["overall"], row["context"]) for row in ann.export()] == [("9", "kids")]
    assert asked() == []


def test_the_list_is_for_those_present_and_shows_nothing_of_theirs(ann, party):
    first = party[1].say("/movienight")
    ann.say("\n".join(f"{title} 2" for title in first.titles[:3]))
    night = party[0].tap("I'm in", on=first)
    assert not set(night.titles) & set(first.titles[:3])
    assert "/10" not in night.text
    assert "Because" not in night.text


def test_a_veto_holds_and_is_nameless(party):
    night = party[0].say("/movienight")
    vetoed = party[1].tap("Veto 1", on=night)
    assert "Bob" not in vetoed.text
    assert night.titles[0] not in [*vetoed.titles, *party[2].tap("I'm in", on=vetoed).titles]
    assert "no longer" in party[0].tap("👍 1.", on=night).toast


def test_what_somebody_present_barred_stays_off(ann, party):
    night = party[1].say("/movienight with the kids")
    party[1].tap("👍 1.", on=night)
    ann.say(f"/watchlist {night.titles[0]}")
    ann.tap("Not for my kids")
    assert night.titles[0] not in party[0].tap("I'm in", on=night).titles


def test_whoever_lost_out_has_more_say(open_bot, ann, chat, party):
    ann.say("Alien 10, scary 10\nThe Shining 10, scary 10\nNotting Hill 2, romantic 1")
    party[1].say("Alien 2, scary 1\nThe Shining 1, scary 1\nNotting Hill 10, romantic 10")
    night = party[0].say("/movienight horror")
    for person in party[:2]:
        night = person.tap("I'm in", on=night)
    party[0].tap("Close the vote", on=night)
    with open_bot.app.database.read() as db:
        losses = {member.name: presence.losses for member, presence in groups.present(db, groups.by_chat(db, chat))}
    assert losses["Bob"] > losses["Ann"] == 0


def test_two_people_rating_at_once_do_not_cross(ann, party):
    hers, his = party[0].say("/rate Fargo"), party[1].say("/rate Alien")
    assert "somebody else's" in party[1].tap("1", on=hers).toast
    party[0].say("8")
    party[1].tap("3", on=his)
    assert (party[0].ratings(), party[1].ratings()) == ({"Fargo": 8}, {"Alien": 3})


def test_rating_in_a_group_shows_nothing_given_in_private(ann, party):
    ann.say("Fargo 3, wood chipper 2")
    shown = [party[0].say("/rate Fargo"), party[0].tap("8"), party[0].tap("Undo")]
    assert not any(secret in answer.text for answer in shown for secret in ("3", "chipper"))


@pytest.mark.parametrize("command", ["/export", "/history", "/taste", "/watchlist", "/forget"])
def test_private_matters_are_answered_in_private(ann, party, command):
    ann.say("Fargo 8, quirky 9")
    private, public = party[0].say(command).messages
    assert (private.chat, public.chat) == (ann.account, party[0].chat)
    assert public.text.startswith("Ann, I've answered in private.")


def test_a_private_button_cannot_be_brought_into_a_group(ann, party):
    ann.say("Fargo 8")
    answer = party[0].press(ann.say("/history").button("Fargo").data)
    assert (answer.messages, "private" in answer.toast) == ([], True)


def test_a_watchlist_is_no_source_for_a_group(ann, party):
    ann.say("/watchlist Ishtar")
    assert "Ishtar" not in party[0].say("/movienight from my watchlist").text


def test_tastes_are_compared_only_when_both_agree(party):
    party[0].say("Fargo 9, dark 9, slow 2, funny 8\nAlien 7\nHeat 4")
    party[1].say("Fargo 8, dark 1, slow 9, funny 2\nAlien 6\nHeat 3")
    offer = party[0].say("/match")
    assert "Somebody else" in party[0].tap("Compare", on=offer).toast
    lines = party[1].tap("Compare", on=offer).text.splitlines()
    assert lines[1:] == ["By overall scores: 100% alike, over 3 in common", "By features: 0% alike, over 3 in common"]
    assert "taken" in party[2].tap("Compare", on=offer).toast


def test_chatter_and_other_bots_commands_get_no_answer(party):
    assert party[0].say("haha see you at eight").replies == party[0].say("/weather").replies == []


def test_the_answer_stays_in_its_topic(ann, chat):
    assert ann.within(chat, thread=77).say("/movienight").last.thread == 77


def test_an_anonymous_admin_can_start_a_night_but_not_rate(ann, chat):
    admin = ann.within(chat, anonymous=True)
    assert len(admin.say("/movienight").titles) == 5
    assert "group's name" in admin.say("/rate Fargo 8").text
    assert ann.ratings() == {}


def test_a_night_moves_with_its_group(open_bot, ann, chat, party):
    night = party[0].say("/movienight")
    for _ in range(2):
        open_bot.handle(Migrated(Origin(chat, None), chat - 10**12))
    assert "In: Ann" in ann.within(chat - 10**12).tap("I'm in", on=night).text


def test_whoever_leaves_is_no_longer_counted(party):
    night = party[1].tap("I'm in", on=party[0].say("/movienight"))
    party[1].notice("left")
    assert "Bob" not in party[0].tap("I'm in", on=night).text


def test_a_list_belongs_to_its_group(open_bot, party):
    night, outsider = party[0].say("/movienight"), open_bot.person("Di")
    assert "out of date" in outsider.within(open_bot.group(outsider)).tap("Veto 1", on=night).toast
