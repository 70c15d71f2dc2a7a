"""FSCL and HSCL, against the paper's examples and a plain implementation."""

import json

import pytest
from plain_collocates import PlainCollocates, first_order
from worlds import (
    World,
    as_conllu,
    corpus_of,
    files_of,
    number,
    probabilities,
    random_corpus,
    random_world,
    run,
    tagged,
    trained,
    written,
)

import padartha
from padartha.learning import collocate_training
from padartha.methods.collocates.tables import CollocateTables
from padartha.model import Model
from padartha.wordnet.categories import Category, class_roots

# The paper's second figure: a cat is also a badge, and a monkey is also a thing.
CLIMBERS = World(
    [
        (1, "n", "billa", "27", 0, "badge"),
        (2, "n", "billa", "11", 0, "cat"),
        (3, "n", "bandar", "11", 0, "monkey"),
        (4, "n", "bandar", "37", 0, "harbour"),
        (5, "n", "tota", "12", 0, "parrot"),
        (6, "v", "climb", "169", 0, "go up"),
    ]
)
CLIMBING = corpus_of("billa climb/v", "bandar climb/v", "tota climb/v", "tota climb/v")
ANIMATE, INANIMATE, MAMMAL = "6", "25", "11"


def learned(model, word):
    return {a.category_id: a for a in padartha.feature_categories(word, model, limit=100)}


def agree(model, plain, corpus, k=0):
    expected = plain.label(corpus, k)
    found = [(number(t.sense), t.category_id) for t in tagged(model, corpus, k=k)]
    assert expected.count(None) < len(expected) / 5
    assert [e and f for e, f in zip(expected, found, strict=True)] == expected
    return list(filter(None, expected))


@pytest.mark.parametrize(
    ("scoring", "animate", "inanimate"), [("siblings", 2 / 3, 1 / 3), ("level", 3 / 5, 2 / 5)]
)
def test_the_papers_climbing_example(tmp_path, scoring, animate, inanimate):
    model = trained(tmp_path, CLIMBERS.model, CLIMBING, "hscl", scoring=scoring)
    found = learned(model, "climb")
    plain = PlainCollocates(CLIMBERS, CLIMBING, "hscl", scoring=scoring).probability["climb"]
    for node, share in ((ANIMATE, animate), (INANIMATE, inanimate)):
        assert plain[node] == pytest.approx(share)
        assert found[node].probability == pytest.approx(share, abs=1e-4)
    badge, cat = probabilities(model, corpus_of("billa climb/v"))[0]
    assert (cat, badge) == pytest.approx((animate, inanimate), abs=1e-4)


def test_fscl_counts_only_leaves(tmp_path):
    found = learned(trained(tmp_path, CLIMBERS.model, CLIMBING, "fscl"), "climb")
    shares = {node: a.probability for node, a in found.items()}
    assert shares == {MAMMAL: 0.4, "27": 0.2, "37": 0.2, "12": 0.2}


def test_the_papers_second_order_collocates(tmp_path):
    corpus = corpus_of(
        "i/p eat/v an/p orange", "monkey is/p eat/v a/p banana", "she/p eat/v an/p apple everyday/r"
    )
    nouns = {"orange": "27", "banana": "30", "apple": "37", "monkey": "11", "pear": "52"}
    world = World([(n, "n", word, node, 0, "") for n, (word, node) in enumerate(nouns.items(), 1)])
    features = {word.lemma: set(near) for word, near in first_order(corpus, 1, 2)}
    assert features["apple"] - {"an"} == {"eat", "everyday"}
    # The paper's list leaves out the monkey, though it too is two words from eating.
    found = learned(trained(tmp_path, world.model, corpus, "fscl", window=2), "eat")
    assert {node: (a.probability, a.collocates) for node, a in found.items()} == dict.fromkeys(
        ["27", "30", "37", "11"], (0.25, 4)
    )


def test_hscl_stops_at_the_last_confident_level(tmp_path):
    world = World(
        [
            (1, "n", "mole", "27", 0, ""),
            (2, "n", "mole cow", "11", 0, ""),
            (3, "n", "mole snake", "12", 0, ""),
            (4, "n", "hare", "11", 0, ""),
        ]
    )
    model = trained(tmp_path, world.model, corpus_of("cow zzz", "snake zzz", "hare zzz"), "hscl")
    mean = model.part(CollocateTables, "hscl").mean

    def label(threshold, text="mole zzz"):
        token = tagged(model, corpus_of(text), k=threshold / mean)[0]
        return token.sense, token.category_id, token.basis

    # Near zzz, Animate has 1 and Mammal 2/3.
    assert label(0.6) == ("iwn:2", MAMMAL, "hscl")
    assert label(0.7) == (None, "10", "backed-off")
    assert label(1.1) == (None, None, "abstained")
    assert label(1.1, "cow") == ("iwn:2", MAMMAL, "only-sense")


@pytest.mark.parametrize(("neighbour", "sense"), [("zzz", "iwn:2"), ("yyy", "iwn:1")])
def test_a_sense_on_an_inner_node_competes_with_that_nodes_children(tmp_path, neighbour, sense):
    world = World([(1, "n", "beast snake", "12", 0, ""), (2, "n", "beast animal", "10", 0, "")])
    model = trained(tmp_path, world.model, corpus_of("animal zzz", "snake yyy"), "hscl")
    assert tagged(model, corpus_of(f"beast {neighbour}"))[0].sense == sense


@pytest.mark.parametrize("supervised", [False, True], ids=["raw", "marked"])
@pytest.mark.parametrize(("template", "window"), [(1, 1), (1, 10), (2, 3), (2, 25)])
@pytest.mark.parametrize(
    ("method", "scoring"), [("fscl", "siblings"), ("hscl", "siblings"), ("hscl", "level")]
)
def test_agrees_with_the_formulas(tmp_path, method, scoring, template, window, supervised):
    seed = f"{method}{scoring}{window}{supervised}"
    world = random_world(seed, own_tree=window != 3)
    corpus, text = random_corpus(world, seed), random_corpus(world, seed + "text", 20)
    settings = {"template": template, "window": window, "scoring": scoring}
    model = trained(tmp_path, world.model, corpus, method, raw=not supervised, **settings)
    plain = PlainCollocates(world, corpus, method, supervised=supervised, **settings)
    assert model.part(CollocateTables, method).mean == pytest.approx(plain.mean)
    answers = [sum(s is not None for s, _ in agree(model, plain, text, k)) for k in (0, 1.3, 3, 99)]
    assert answers[0] > answers[-1] > 0


def test_hscl_walks_the_hypernym_tree(tmp_path):
    world = random_world(1)
    corpus, text = random_corpus(world, 1), random_corpus(world, 2)
    model = trained(tmp_path, world.model, corpus, "hscl", raw=True, hypernyms=True)
    roots = dict(zip("nvar", (root.id for root in class_roots()), strict=True))

    def node(synset, pos):
        return f"iwn:{synset}" if synset else roots[pos]

    # A synset with hyponyms is a category; any other belongs to its hypernym.
    inner = set(world.hypernym.values()) - {0}
    tree = class_roots() + [
        Category(f"iwn:{s}", node(world.hypernym[s], world.pos[s]), "") for s in inner
    ]
    rows = [
        (s, pos, words, node(s if s in inner else above, pos), above, "")
        for s, pos, words, _, above, _ in world.rows
    ]
    plain = PlainCollocates(World(rows, tree), corpus, "hscl")
    for k in (0, 2):
        agree(model, plain, text, k)


@pytest.mark.parametrize("method", ["fscl", "hscl"])
def test_shards_merge_exactly(tmp_path, monkeypatch, method):
    world = random_world(3)
    corpus = random_corpus(world, 3, 20)
    whole = trained(tmp_path, world.model, corpus, method, raw=True)
    for n, paragraph in enumerate(reversed(corpus)):
        written(tmp_path / "pieces" / f"{n}.conllu", as_conllu([paragraph]))
    monkeypatch.setattr(collocate_training, "PASSAGES_PER_SHARD", 3)
    merged = padartha.train(
        tmp_path / "pieces", tmp_path / "merged", base=world.model, method=method, raw=True
    )
    assert files_of(Model.open(merged)) == files_of(whole)


def test_plain_text_teaches_what_the_same_words_in_conllu_do(tmp_path):
    text = written(tmp_path / "raw.txt", "billa climb.\n\nbandar, climb\n\ntota climb\n\n")
    base = CLIMBERS.model.save(tmp_path / "base").folder
    run("train", text, "--base", base, "--method", "hscl", "--window", 1, "-o", tmp_path / "new")
    assert learned(tmp_path / "new", "climb")[ANIMATE].probability == pytest.approx(2 / 3, abs=1e-4)


@pytest.mark.parametrize("template", [1, 2])
def test_lookup_shows_what_a_feature_expects_and_what_tells_of_a_category(tmp_path, template):
    world = World([*CLIMBERS.rows, (7, "v", "forge", "169", 0, ""), (8, "n", "nail", "27", 0, "")])
    corpus = CLIMBING + corpus_of("nail forge/v")
    model = trained(tmp_path, world.model, corpus, "hscl", template=template).folder
    expected = json.loads(run("lookup", "forge", "--feature", "--model", model, "--json"))
    assert {a["category"][-1] for a in expected} == {"Inanimate", "Object", "Artifact"}
    for category, feature in (("Artifact", "forge"), (ANIMATE, "climb"), ("fauna/mammal", "climb")):
        heading, best, *_ = run("lookup", "--category", category, "--model", model).splitlines()
        assert heading.split()[0] == "feature"
        assert best.split()[0] == feature


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["qqq", "--feature"], "nothing for"),
        (["two words", "--feature"], "one word"),
        (["--category", "Gizmo"], "does not name one"),
        (["--category", "Person"], "nothing for"),
        (["climb", "--feature", "--method", "fscl"], "padartha train"),
    ],
)
def test_lookup_explains_what_it_cannot_show(tmp_path, arguments, message):
    model = trained(tmp_path, CLIMBERS.model, CLIMBING, "hscl").folder
    with pytest.raises(padartha.PadarthaError, match=message):
        run("lookup", *arguments, "--model", model)


def test_a_feature_may_be_inflected_or_in_wx(tmp_path):
    text = written(tmp_path / "raw.txt", "बंदर पेड़ पर चढ़ा।\n\nबिल्ली छत पर चढ़ी।\n")
    model = padartha.train(text, tmp_path / "new", base="hi-core", method="hscl")
    lemma = run("lookup", "चढ़ना", "--feature", "--model", model)
    assert "Animate" in lemma
    assert run("lookup", "चढ़ता", "--feature", "--model", model) == lemma
    assert run("lookup", "caDZanA", "--wx", "--feature", "--model", model) == lemma
