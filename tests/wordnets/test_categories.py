import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from wordnet_files import senses

import padartha
from miniature import model_of
from padartha.wordnet.categories import CategoryTree, ancestor_paths, iwn_categories

PROPER_NOUN, COLLECTIVE, TREE, MAMMAL, PERSON, ARTIFACT, PLACE = "3 5 23 11 20 27 37".split()


def sense_of_first(*rows):
    """Rows of (nodes, hypernym), numbered from 1."""
    words = [(n, "n", f"w{n}", nodes, above, "") for n, (nodes, above) in enumerate(rows, 1)]
    return senses(model_of(words, "eo"), "w1")["iwn:1"]


@pytest.mark.parametrize(
    ("rows", "category", "animacy"),
    [
        ([(PERSON, 0)], PERSON, "Hum"),
        ([(MAMMAL, 0)], MAMMAL, "Nhum"),
        ([(TREE, 0)], TREE, "Nhum"),
        ([(f"{PLACE} {PERSON}", 0)], PLACE, "Inan"),
        ([(PROPER_NOUN, 0)], PROPER_NOUN, None),
        ([(f"{PROPER_NOUN} {PERSON}", 2), (PLACE, 0)], PROPER_NOUN, "Hum"),
        ([(COLLECTIVE, 2), (COLLECTIVE, 3), (PERSON, 4), (MAMMAL, 0)], COLLECTIVE, "Hum"),
        ([("", 2), ("", 3), (ARTIFACT, 4), (PLACE, 0)], ARTIFACT, "Inan"),
        ([("", 0), (TREE, 1), (PERSON, 1), (PERSON, 1)], PERSON, "Hum"),
        ([("", 2), ("", 1)], "2", None),
        ([("", 0)], "2", None),
    ],
    ids=[
        "person before mammal",
        "mammal",
        "plant",
        "first node",
        "silent node",
        "other nodes before hypernyms",
        "nearest telling hypernym",
        "category from a hypernym",
        "category from hyponyms",
        "cycle",
        "nothing known",
    ],
)
def test_category_and_animacy_come_from_nodes_and_then_relations(rows, category, animacy):
    sense = sense_of_first(*rows)
    assert (sense.category_id, sense.animacy) == (category, animacy)


def test_only_nouns_have_animacy():
    model = model_of([(1, "n", "homo", PERSON, 0, ""), (2, "v", "iri", "169", 1, "")], "eo")
    assert senses(model, "iri")["iwn:2"].animacy is None


def test_level_one_lies_under_the_part_of_speech():
    tree = CategoryTree.of(iwn_categories())
    assert tree.named_paths[tree.find(PERSON)] == ("Noun", "Animate", "Fauna", "Mammal", "Person")
    assert [tree.levels[tree.find(node)] for node in ("2", "6", "25", PERSON)] == [0, 1, 1, 4]


def test_a_name_that_repeats_needs_its_path_or_number():
    tree = CategoryTree.of(iwn_categories())
    with pytest.raises(padartha.InputError, match="52 is Noun/Inanimate/Abstract/Action"):
        tree.find("action")
    assert tree.ids[tree.find("abstract/action")] == "52"


@given(
    st.integers(1, 12).flatmap(lambda n: st.lists(st.integers(-1, n - 1), min_size=n, max_size=n))
)
def test_paths_follow_parents_and_stop_only_at_a_root_or_a_cycle(parents):
    for node, row in enumerate(ancestor_paths(np.array(parents)).tolist()):
        path = [n for n in row if n >= 0]
        assert path[-1] == node
        assert len(set(path)) == len(path)
        assert [parents[n] for n in path[1:]] == path[:-1]
        above = [path[0]]
        for _ in parents:
            above.append(parents[above[-1]])
        assert above[1] == -1 or path[0] in above[1:]


def test_spellings_of_one_word_share_their_senses():
    model = model_of([(1, "n", "हिंदी", "", 0, ""), (2, "n", "हिन्दी", "", 0, "")])
    assert set(senses(model, "हिंदी")) == set(senses(model, "हिन्दी")) == {"iwn:1", "iwn:2"}


def test_words_that_a_nukta_tells_apart_keep_their_own_senses():
    model = model_of([(1, "n", "राज", "", 0, ""), (2, "n", "राज़", "", 0, "")])
    tagged = padartha.load(model).tag_words([["राज", "राज़"]], pos=[["NOUN", "NOUN"]])
    assert [(t.sense, t.basis) for t in tagged] == [
        ("iwn:1", "only-sense"),
        ("iwn:2", "only-sense"),
    ]


def test_without_an_index_the_first_sense_is_the_lowest_number():
    model = model_of([(number, "n", "banko", "", 0, "") for number in (100, 9, 20)], "eo")
    assert list(senses(model, "banko")) == ["iwn:9", "iwn:20", "iwn:100"]
