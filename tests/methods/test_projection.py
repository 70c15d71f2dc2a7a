"""Projection, cross-links, MultiDict and the comparison of models."""

import json
from dataclasses import replace
from math import log2

import pytest
from worlds import RIVER, World, chosen, corpus_of, probabilities, run, tagged, trained, written

import padartha
from miniature import HINDI, model_of
from padartha import InputError
from padartha.building import build_model
from padartha.learning.projection import TOWARD_SYNSET
from padartha.methods.context.weights import shipped_weights
from padartha.methods.graph.parameters import SMOOTHING, Parameters
from padartha.model import Model
from padartha.wordnet.draft import HYPERNYM

# The lecture's example: saagar is a body of water (2650), or an abundance (8231).
HUB = World(
    [
        (1, "n", "nadi", "37", 0, "river"),
        (2, "n", "dhan", "27", 0, "wealth"),
        (2650, "n", "saagar samudra", "37", 1, "water body"),
        (8231, "n", "bhandaar saagar", "27", 2, "abundance"),
    ]
)
OWN = World(
    [
        (1, "n", "vohol", "", 0, ""),
        (2, "n", "pesse", "", 0, ""),
        (2650, "n", "saagar dorjo", "", 0, ""),
        (8231, "n", "saagar", "", 0, ""),
    ],
    language="yy",
)
MARKED = corpus_of(
    *["samudra:2650 nadi:1"] * 6,
    *["saagar:2650 nadi:1"] * 10,
    *["saagar:8231 dhan:2"] * 2,
    *["bhandaar:8231 dhan:2"] * 18,
)
LINKS = "synset\ttarget\tsource\n2650\tsaagar\tsamudra\niwn:8231\tsaagar\tsaagar\n"


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    return trained(tmp_path_factory.mktemp("hub"), HUB.model, MARKED, "context")


def projected(folder, source, links=None, target=OWN.model, **settings):
    links = links and written(folder / "links.tsv", links)
    return Model.open(padartha.project(source, target, folder / "new", links=links, **settings))


def counts_of(model, lemma):
    counts = model.part(Parameters, "parameters").statistics.counts
    return [count for sense, count in enumerate(counts) if model.wordnet.lemma(sense) == lemma]


def weights_of(model, other, word, sense):
    rows = padartha.dictionary(model, other)
    return {t.counterpart: t.weight for t in rows if (t.word, t.sense) == (word, sense)}


def test_the_lectures_formula_with_given_cross_links(tmp_path, source):
    model = projected(tmp_path, source, LINKS)
    assert counts_of(model, "saagar") == [6, 2]
    water = (6 + SMOOTHING * 2 / 3) / (6 + 2 + SMOOTHING)
    found = probabilities(model, corpus_of("saagar"), method="iwsd", without=["dominance"])
    assert found == [pytest.approx([water, 1 - water])]


def test_weighted_links_give_a_weighted_count(tmp_path, source):
    model = projected(tmp_path, source, "2650\tsaagar\tsamudra\t3\n2650\tsaagar\tsaagar\t1\n")
    assert counts_of(model, "saagar")[0] == 0.75 * 6 + 0.25 * 10
    assert weights_of(model, source, "saagar", "iwn:2650") == {"samudra": 0.75, "saagar": 0.25}


def test_an_inferred_count_is_drawn_toward_the_synsets_total(tmp_path, source):
    model = projected(tmp_path, source)
    weights = weights_of(model, source, "dorjo", "iwn:2650")
    assert weights["saagar"] > weights["samudra"]
    linked = 10 * weights["saagar"] + 6 * weights["samudra"]
    expected = (1 - TOWARD_SYNSET) * linked + TOWARD_SYNSET * 16
    assert counts_of(model, "dorjo") == pytest.approx([expected], abs=0.01)


def test_a_cue_is_hit_by_any_word_of_its_synset(tmp_path, source):
    model = projected(tmp_path, source, "2650\tsaagar\tsaagar\n8231\tsaagar\tsaagar\n")
    text = corpus_of("saagar vohol", "saagar zzz", "saagar pesse")
    by_river, alone, by_wealth = (water for water, _ in probabilities(model, text)[::2])
    assert by_river > alone > by_wealth


@pytest.mark.parametrize("method", ["iwsd", "pagerank"])
def test_what_goes_with_a_sense_travels_by_synset(tmp_path, source, method):
    links = "2650\tsaagar\tsaagar\n8231\tsaagar\tbhandaar\n"
    model = projected(tmp_path, source, links)
    text = corpus_of("saagar vohol", "saagar pesse")
    assert chosen(model, text, method=method) == [2650, 1, 8231, 2]


def test_structure_is_inherited_and_an_extra_synset_takes_its_hypernyms_category(tmp_path, source):
    draft = World([*OWN.rows[1:], (5, "n", "tollem", "", 0, "")]).draft()
    draft.synsets["iwn:5"].relations = [(HYPERNYM, "iwn:2650")]
    target = build_model("own", "yy", draft, shipped_weights("imported"))
    model = projected(tmp_path, source, target=target)
    dorjo, tollem, nadi = tagged(model, corpus_of("dorjo tollem nadi"), method="iwsd")
    assert (dorjo.gloss, dorjo.category_id) == ("water body", "37")
    assert (tollem.sense, tollem.category_id) == ("iwn:5", "37")
    assert nadi.sense is None
    assert (model.language.code, model.name) == ("yy", "new")


def test_a_source_with_no_parameters_still_projects_context(tmp_path):
    model = projected(tmp_path, HUB.model)
    assert chosen(model, corpus_of("dorjo")) == [2650]
    with pytest.raises(padartha.ModelError, match="padartha train"):
        padartha.load(model, method="iwsd")


def test_cognates_are_linked_across_scripts_and_vectors_travel(tmp_path):
    hindi = model_of(HINDI)
    rows = [(7, "n", "হার", "", 0, ""), (8, "n", "হার মালা", "", 0, "")]
    rows += [(9, "n", "গয়না", "", 0, ""), (10, "n", "খেলা", "", 0, "")]
    model = projected(tmp_path, hindi, target=model_of(rows, "bn"))
    assert next(iter(weights_of(model, hindi, "মালা", "iwn:8"))) == "माला"
    by_jewel, _, by_game, _ = probabilities(model, corpus_of("হার গয়না", "হার খেলা"))
    assert by_jewel[1] > by_game[1]


def test_parallel_text_outweighs_the_order_of_members(tmp_path, source):
    hub = written(tmp_path / "hub.txt", "samudra nadi\n\nsaagar dhan\n" * 150)
    own = written(tmp_path / "own.txt", "dorjo vohol\n\nsaagar pesse\n" * 150 + "\n")
    target, new = OWN.model.save(tmp_path / "own").folder, tmp_path / "new"
    run("project", "--source", source.folder, "--target", target, "--parallel", hub, own, "-o", new)
    assert weights_of(new, source, "dorjo", "iwn:2650")["samudra"] > 0.9


@pytest.mark.parametrize(
    ("hub", "own", "message"), [("nadi\ndhan\n", "vohol\n", "differ in length"), ("", "", "empty")]
)
def test_bad_parallel_text_is_refused(tmp_path, source, hub, own, message):
    files = written(tmp_path / "a.txt", hub), written(tmp_path / "b.txt", own)
    with pytest.raises(InputError, match=message):
        projected(tmp_path, source, parallel=files)
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize(
    "line",
    [
        "2650 saagar samudra",
        "2650\tsaagar\tsamudra\tmuch",
        "2650\tsaagar\tsamudra\t0",
        "2650\tsaagar\tsamudra\tnan",
        "2650\tsamudra\tsaagar",
        "8231\tdorjo\tsaagar",
        "77\tsaagar\tsamudra",
    ],
)
def test_a_bad_link_is_reported_by_line(tmp_path, source, line):
    with pytest.raises(InputError, match=r"links\.tsv, line 2"):
        projected(tmp_path, source, f"# mine\n{line}\n")


def renamed(inventory):
    draft = OWN.draft()
    synsets = {name.replace("iwn", inventory): s for name, s in draft.synsets.items()}
    draft = replace(draft, inventory=inventory, synsets=synsets)
    return build_model(inventory, "yy", draft, shipped_weights("imported"))


def test_wordnets_that_cannot_be_aligned_are_refused(tmp_path, source):
    stranger = World([(77, "n", "vohol", "37", 0, "")]).model
    for hub, target, message in (
        (source, stranger, "share no synset ids"),
        (source, renamed("pwn30"), "share none"),
        (renamed("pwn30"), renamed("pwn31"), "different versions"),
        ("hi-core", OWN.model, "download hi"),
    ):
        with pytest.raises(InputError, match=message):
            projected(tmp_path, hub, target=target)
    assert not list(tmp_path.iterdir())
    with pytest.raises(InputError, match="cannot be aligned"):
        padartha.dictionary(source, renamed("pwn30"))
    with pytest.raises(InputError, match="share no synset"):
        padartha.dictionary(source, stranger)


def test_projection_does_not_overwrite(tmp_path, source):
    kept = written(tmp_path / "new" / "notes.txt", "mine")
    with pytest.raises(padartha.PadarthaError, match="exists"):
        projected(tmp_path, source)
    assert list(kept.parent.iterdir()) == [kept]


def test_the_dictionary_lists_each_sense_with_its_counterparts_both_ways(tmp_path, source):
    target, new = OWN.model.save(tmp_path / "own").folder, tmp_path / "new"
    links = written(tmp_path / "links.tsv", "\ufeff" + LINKS.replace("\n", "\r\n"))
    run("project", "--source", source.folder, "--target", target, "--links", links, "-o", new)
    printed = run("dictionary", new, source.folder)
    heading, *rows = (line.split("\t") for line in printed.splitlines())
    assert heading == ["sense", "word", "counterpart", "weight", "pos", "gloss"]
    assert [row for row in rows if row[1] == "saagar"] == [
        ["iwn:2650", "saagar", "samudra", "1.0", "NOUN", "water body"],
        ["iwn:8231", "saagar", "saagar", "1.0", "NOUN", "abundance"],
    ]
    assert sum(float(row[3]) for row in rows) == pytest.approx(5, abs=1e-3)
    run("dictionary", new, source.folder, "-o", tmp_path / "out.tsv")
    assert (tmp_path / "out.tsv").read_text() == printed
    assert weights_of(source, new, "samudra", "iwn:2650") == {"saagar": 1}


def counterparts(model, other, text, *more):
    printed = run("tag", "-m", model, "--translate", other, "--to", "jsonl", "--text", text, *more)
    lines = map(json.loads, printed.splitlines())
    return [token.get("counterpart") for line in lines for token in line["tokens"]]


def test_tag_translates_each_word_by_its_sense(tmp_path, source):
    model = projected(tmp_path, source, "2650\tsaagar\tsamudra\n8231\tsaagar\tbhandaar\n").folder
    found = counterparts(
        model, source.folder, "saagar vohol zzz\n\nsaagar pesse", "--method", "pagerank"
    )
    assert found == ["samudra", "nadi", None, "bhandaar", "dhan"]
    for to, shown in (("tsv", "\tnadi"), ("conllu", "Counterpart=nadi"), ("table", "nadi")):
        assert shown in run(
            "tag", "-m", model, "--translate", source.folder, "--to", to, "-t", "vohol"
        )


@pytest.mark.parametrize("method", ["context", "iwsd", "pagerank"])
def test_a_lexicon_lies_over_a_projected_model_and_keeps_its_links(tmp_path, source, method):
    model = projected(tmp_path, source, LINKS).folder
    lines = "vohol\tNOUN\ta stream\t\t90\t1\t\nvohol\tNOUN\ta flute\t27\t10\t\t\n"
    lexicon = written(tmp_path / "own.tsv", lines + "somdir\tNOUN\tthe sea\t\t100\t2650\t\n")
    text = corpus_of("saagar pesse")
    assert probabilities(model, text, method=method, lexicon=lexicon) == [
        pytest.approx(word) for word in probabilities(model, text, method=method)
    ]
    options = "--method", method, "--lexicon", lexicon
    found = counterparts(model, source.folder, "saagar vohol somdir", *options)
    assert found[:2] == ["samudra", "nadi"]
    assert found[2] in ("saagar", "samudra")


def test_a_projected_model_can_be_trained_and_projected_again(tmp_path, source):
    model = projected(tmp_path, source, LINKS)
    taught = trained(tmp_path, model, corpus_of(*["saagar:8231"] * 30), "context")
    assert chosen(taught, corpus_of("saagar")) == [8231]
    back = Model.open(padartha.project(taught, HUB.model, tmp_path / "back"))
    assert chosen(back, corpus_of("saagar")) == [8231]


def test_compare_gives_kl_divergence_and_spearman(tmp_path):
    def model(shore, lender, club, animal):
        marks = ["bank:1"] * shore + ["bank:2"] * lender + ["bat:5"] * club + ["bat:6"] * animal
        shares = [
            (n + SMOOTHING * leaning) / (one + other + SMOOTHING)
            for one, other in ((shore, lender), (club, animal))
            for n, leaning in ((one, 2 / 3), (other, 1 / 3))
        ]
        return trained(tmp_path, RIVER.model, corpus_of(*marks), "iwsd").folder, shares

    (first, p), (second, q) = model(9, 1, 6, 4), model(7, 3, 1, 9)
    divergence = sum(a * log2(a / b) for a, b in zip(p, q, strict=True)) / 2
    # The ranks are 4 1 3 2 and 3 2 1 4.
    assert json.loads(run("compare", first, second, "--json")) == pytest.approx(
        {"lemmas": 2, "kl_divergence": divergence, "spearman": 1 - 6 * 10 / (4 * 15)}, abs=1e-4
    )
    assert run("compare", first, first).split()[1::2] == ["2", "0.0", "1.0"]
    assert padartha.compare(first, RIVER.model).lemmas == 2
    with pytest.raises(InputError, match="share no polysemous"):
        padartha.compare(first, HUB.model)
