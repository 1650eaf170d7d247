import re

import pytest

from storage import members
from storage.tables import Role


@pytest.fixture
def owner(bot):
    return bot.person("Olga", Role.OWNER)


def invitation(owner):
    return "/start " + re.search(r"start=(\S+)", owner.say("/invite").text)[1]


def test_a_stranger_gets_one_refusal_and_leaves_no_trace(bot, owner):
    stranger = bot.stranger("Sam")
    assert "private bot" in stranger.say("Fargo 8").text
    silent = [
        stranger.say("/recommend"),
        stranger.upload("a.csv", b"title,score\nFargo,8"),
        stranger.notice("unsupported"),
    ]
    assert [answer.replies for answer in silent] == [[], [], []]
    assert "private bot" in stranger.tap("8", on=owner.say("/rate Fargo")).toast
    assert stranger.search("fargo") == []
    with bot.app.database.read() as db:
        assert [member.name for member in members.everybody(db)] == ["Olga"]


def test_a_link_works_once_expires_and_can_be_revoked(bot, owner):
    used, late = invitation(owner), invitation(owner)
    assert "Hi!" in bot.stranger("Ann").say(used).text
    assert "has been used" in bot.stranger("Sam").say(used).text
    bot.clock.advance(days=8)
    assert "expired" in bot.stranger("Sam").say(late).text
    revoked = invitation(owner)
    owner.tap("Revoke")
    assert "revoked" in bot.stranger("Sam").say(revoked).text


def test_the_owner_takes_over_the_terminals_ratings_and_can_move_to_a_new_account(bot):
    bot.terminal().say("Fargo 8")
    first, second = bot.person("Olga", Role.OWNER), bot.person("Olga again")
    assert first.ratings() == {"Fargo": 8}
    second.say("Alien 9")
    second.say(f"/start {bot.code(Role.OWNER)}")
    assert second.ratings() == {"Fargo": 8, "Alien": 9}
    assert "private bot" in first.say("/history").text


def test_only_the_owner_runs_the_bot(bot, owner):
    ann = bot.person("Ann")
    for command in "/invite", "/members", "/stats", "/features hide slow":
        assert "Only this bot's owner" in ann.say(command).text
    assert "Only this bot's owner" in ann.press("1:remove:0:1:1").toast


def test_a_removed_member_can_only_export_and_forget(bot, owner):
    ann = bot.person("Ann")
    ann.say("Fargo 8")
    chat = bot.group(ann)
    owner.say("/members")
    owner.tap("Remove Ann")
    owner.tap("Remove Ann")
    assert "private bot" in ann.say("/recommend").text
    assert "private bot" in bot.stranger("Sam").within(chat).say("/movienight").text
    assert ann.ratings() == {"Fargo": 8}
    ann.say("/forget")
    assert "erased" in ann.tap("erase").text


def test_only_a_member_brings_it_into_a_group_and_guests_stay_there(bot, owner):
    sam, chat = bot.stranger("Sam"), bot.group(owner)
    assert "Saved" in sam.within(chat).say("/rate Fargo 8").text
    assert "invitation" in sam.within(chat).say("/history").text
    assert "private bot" in sam.say("/recommend").text
    assert sam.search("fargo") == []
    assert sam.ratings() == {"Fargo": 8}
    [leave] = sam.within(-5).notice("added").replies
    assert leave.chat == -5
    owner.within(chat).notice("left")
    assert "private bot" in sam.within(chat).say("/movienight").text


def test_on_an_open_bot_one_account_pushes_nothing_onto_others(open_bot, ann):
    bob, cy = open_bot.person("Bob"), open_bot.person("Cy")
    for title in "Heat", "Heat with friends":
        ann.say(f"{title} 9")
        ann.tap("Type your own")
        ann.say("aaa buy my course 10")

    def offered():
        return [*cy.say("Heat 7").labels, *cy.tap("All features").labels]

    assert "aaa buy my course" not in offered()
    bob.say("Heat 8")
    bob.tap("Type your own")
    bob.say("aaa buy my course 2")
    assert "aaa buy my course" in offered()
    _, action, _, *numbers = ann.say("/rate Buy My Course Today").button("10").data.split(":")
    assert "out of date" in cy.press(":".join(["1", action, "0", *numbers])).toast


def test_the_owner_tidies_the_vocabulary_and_no_score_is_lost(bot, owner):
    ann = bot.person("Ann")
    ann.say("Fargo 8, laugh riot 9, funny 7\nAirplane! 9, laugh riot 10, funny 10\nHeat 7, laugh riot 1")
    original = ann.export()
    bot.app.library.refresh()
    owner.say("/features")
    owner.tap("Merge laugh riot into funny")
    assert ann.export()[2]["features"] == "funny=1"
    owner.say("/features rename funny to comic")
    assert ann.export()[2]["features"] == "comic=1"
    owner.say("/features hide comic")
    assert "comic" not in ann.say("Fargo 8").labels
    for _ in range(3):
        owner.say("/features undo")
    assert ann.export() == original
