from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from storage import pruning, queues
from tests.chat import START
from tests.storage.contents import contents

LANE = 2**51


def receive(database, ids, now=START):
    with database.write() as db:
        queues.receive(db, [(number, LANE, str(number)) for number in ids], now)


def drain(database, handled):
    while True:
        with database.write() as db:
            if not (waiting := queues.next_waiting(db, LANE)):
                return handled
            queues.finish(db, waiting[0].id)
            handled.append(int(waiting[0].event))


def test_rivals_handle_a_lane_once_and_in_order(empty):
    receive(empty, range(60))
    handled = []
    with ThreadPoolExecutor(3) as rivals:
        list(rivals.map(drain, [empty] * 3, [handled] * 3))
    assert handled == [*range(60)]


def test_an_update_is_known_again_even_below_the_highest_id(empty):
    receive(empty, [900, 901])
    drain(empty, [])
    receive(empty, [901, 7, 7, 900])
    assert drain(empty, []) == [7]


def test_only_a_dead_workers_messages_are_taken_over(empty):
    later = START + timedelta(seconds=10)
    with empty.write() as db:
        for chat, (worker, seen) in enumerate([("dead", START), ("alive", later)]):
            queues.heartbeat(db, worker, seen, START)
            queues.enqueue(db, chat, "{}", worker, None)
        assert queues.heartbeat(db, "new", later, later - timedelta(seconds=6)) == 2
        assert queues.adopt(db, "new") == [0]


def test_pruning_bounds_the_inbox_and_keeps_what_waits(empty, monkeypatch):
    def pruned(now):
        with empty.write() as db:
            pruning.prune(db, now)
        return [row.update_id for row in contents(empty)["inbox"]]

    monkeypatch.setattr(pruning, "MOST_UPDATE_IDS", 3)
    receive(empty, range(9))
    drain(empty, [])
    receive(empty, [9])
    assert pruned(START) == [7, 8, 9]
    assert pruned(START + timedelta(days=3)) == [9]


def test_pruning_never_touches_what_people_gave(filled):
    before = contents(filled)
    with filled.write() as db:
        pruning.prune(db, START + timedelta(days=100))
    after = contents(filled)
    assert {name for name in before if not after[name]} == {"invite", "listing", "attendance", "dialog", "change"}
    assert all(after[name] == before[name] for name in ("rating", "mark", "member", "digest"))
