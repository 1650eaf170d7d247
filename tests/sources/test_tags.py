import pytest

from bot.sources.tags import MOST_NEW, labels_from


def widely(tag, reach=3):
    return [(n, n, tag) for n in range(reach)]


def test_a_tag_takes_the_vocabulary_s_spelling_and_each_person_counts_once():
    taggings = [(1, 7, "Feel Good"), (1, 7, "feelgood"), (2, 7, "feel-good!")]
    assert labels_from(taggings, ["feel-good"]) == {7: {"feel-good": pytest.approx(2 / 3)}}


def test_a_new_feature_needs_several_people_and_several_items():
    habit, fame = [(1, n, "trains") for n in range(9)], [(n, 1, "hobbits") for n in range(9)]
    labels = labels_from([*habit, *fame, *widely("Road Rage"), (0, 0, "roadrage")], [])
    assert {name for item in labels.values() for name in item} == {"road rage"}


@pytest.mark.parametrize(
    "tag", ["In Netflix queue", "seen it twice", "www.example.com", "http://a", "x" * 31, "retarded", "1999", "Comedy"]
)
def test_unfit_tags_are_left_out(tag):
    assert labels_from(widely(tag), [], barred=["comedy"]) == {}


def test_only_the_most_used_new_tags_are_kept():
    common = [(person, 10 * n + person, f"tag {n}") for n in range(MOST_NEW) for person in range(4)]
    names = {name for item in labels_from(widely("rare") + common, []).values() for name in item}
    assert names == {f"tag {n}" for n in range(MOST_NEW)}


def test_a_stray_tag_on_a_much_tagged_item_is_ignored():
    taggings = [(person, 1, "funny") for person in range(40)] + [(1, 1, "scary")]
    assert labels_from(taggings, ["funny", "scary"]) == {1: {"funny": 1}}
