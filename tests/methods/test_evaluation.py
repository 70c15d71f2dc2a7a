"""`evaluate`, against figures worked out by hand."""

import json
from dataclasses import astuple

import numpy as np
import pytest
from click.testing import CliRunner
from worlds import RIVER, as_cfilt, as_conllu, corpus_of, run, trained, written

import padartha
from padartha import InputError
from padartha.apps.cli import cli
from padartha.evaluation.scores import calibration_error

# First sense is right on river, bank:1, money and bat:5. The wordnet has no zzz.
GOLD = corpus_of("river:3 bank:1 om/p", "money:4 bank:2", "bat:6 run/v:10", "bat:5 zzz:7")
ANSWERS = corpus_of("river:3 bank:1 om/p", "money:4 bank:2", "bat:5 run/v:10", "bat zzz")


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return RIVER.model.save(tmp_path_factory.mktemp("base") / "mini").folder


@pytest.fixture
def gold(tmp_path):
    return written(tmp_path / "gold.conllu", as_conllu(GOLD))


def figures(right, answered, count):
    p, r = right / answered, right / count
    return pytest.approx((100 * p, 100 * r, 200 * p * r / (p + r)), abs=0.006)


def scored(report, *row):
    return astuple(report.score(*row).system)


def test_figures_by_measure_ambiguity_and_part_of_speech(gold, model):
    report = padartha.evaluate(gold, model, method="first-sense")
    assert [r.lemmas for r in report.runs] == ["given", "predicted"]
    assert scored(report) == figures(4, 7, 8)
    assert scored(report, "sense", "polysemous") == figures(2, 5, 5)
    assert scored(report, "sense", "all", "NOUN") == figures(4, 6, 7)
    assert scored(report, "category") == figures(4, 7, 8)
    # Both banks are inanimate; the animal is not.
    assert scored(report, "level 1", "all", "NOUN") == figures(5, 6, 7)
    assert report.score("sense", "all", "VERB").count == 1
    assert (report.score().gain_interval, report.score().p_value) == ((0, 0), 1)
    # Five words have confidence 1/2, and two of them are right.
    assert report.score("sense", "polysemous").calibration_error == 0.1


def test_abstaining_trades_recall_for_precision_and_backing_off_counts_by_level(gold, model):
    report = padartha.evaluate(gold, model, method="first-sense", min_confidence=0.9)
    assert scored(report) == scored(report, "category") == figures(2, 2, 8)
    assert scored(report, "level 1", "all", "NOUN") == figures(4, 4, 7)
    assert astuple(report.score().first_sense) == figures(4, 7, 8)


def test_any_of_several_marked_senses_is_right(tmp_path, model):
    text = as_conllu(corpus_of("bank:2 bat:6")).replace("iwn:2", "iwn:2,iwn:1")
    report = padartha.evaluate(written(tmp_path / "x.conllu", text), model, method="first-sense")
    assert scored(report) == figures(1, 2, 2)


def test_predicted_lemmas_ignore_the_given_ones(tmp_path, model):
    text = as_conllu(corpus_of("river:3 money:4")).replace("1\triver", "1\tqqq")
    report = padartha.evaluate(written(tmp_path / "x.conllu", text), model)
    assert scored(report, "sense", "all", "all", "given") == figures(2, 2, 2)
    assert scored(report, "sense", "all", "all", "predicted") == figures(1, 1, 2)


def test_calibration_error_is_the_weighted_gap_in_each_bin():
    confidence = np.array([0.95, 1.0, 0.25, 0.25, np.nan])
    right = np.array([True, False, True, False, True])
    assert calibration_error(confidence, right) == pytest.approx((0.95 + 0.5) / 4)
    assert calibration_error(confidence[4:], right[4:]) is None


def test_the_interval_and_the_paired_test_match_the_binomial(tmp_path, model):
    corpus = corpus_of(*["money bank:2", "river bank:1", "zzz bank:1", "yyy bank:2"] * 100)
    file = written(tmp_path / "x.conllu", as_conllu(corpus))
    score = padartha.evaluate(file, model, method="lesk", lemmas="given").score()
    assert (score.system.f, score.first_sense.f) == (75, 50)
    margin = 196 * (0.75 * 0.25 / 400) ** 0.5
    assert score.f_interval == pytest.approx((75 - margin, 75 + margin), abs=0.7)
    assert score.gain_interval == pytest.approx((25 - margin, 25 + margin), abs=0.7)
    assert score.p_value < 0.01


@pytest.mark.parametrize(
    "answers",
    [
        as_conllu(ANSWERS),
        as_conllu(ANSWERS).replace("iwn:5", "iwn:5|SenseConf=0.5"),
        as_cfilt(ANSWERS),
        "s1.t1 iwn:3\ns1.t2 1\ns2.t1 4\ns2.t2 2\ns3.t1 5\ns3.t2 10\n",
    ],
    ids=["conllu", "conllu-with-confidence", "cfilt", "keys"],
)
def test_another_systems_answers(tmp_path, gold, model, answers):
    report = padartha.evaluate(gold, model, answers=written(tmp_path / "answers", answers))
    assert scored(report) == figures(5, 6, 8)
    assert astuple(report.score().first_sense) == figures(4, 7, 8)


@pytest.mark.parametrize("to", ["conllu", "cfilt", "keys"])
def test_our_own_output_scores_as_the_model_does(tmp_path, gold, model, to):
    bare = [[[w._replace(sense=0) for w in s] for s in paragraph] for paragraph in GOLD]
    text, answers = written(tmp_path / "bare.conllu", as_conllu(bare)), tmp_path / "answers"
    run("tag", text, "-m", model, "--method", "lesk", "--to", to, "-o", answers)
    # Lesk also finds the lender.
    assert scored(padartha.evaluate(gold, model, answers=answers)) == figures(5, 7, 8)


def test_the_command_prints_a_table_or_json_with_a_signature(gold, model):
    arguments = "evaluate", gold, "-m", model, "--method", "lesk", "--lemmas", "given"
    lines = run(*arguments).splitlines()
    row = next(line.split() for line in lines if line.startswith("sense"))
    assert row[:7] == ["sense", "all", "all", "8", "71.4", "62.5", "66.7"]
    (only,) = json.loads(run(*arguments, "--json"))["runs"]
    assert only["scores"][0]["first_sense"] == {"precision": 57.14, "recall": 50, "f": 53.33}
    assert only["signature"] == lines[-1]
    assert {"model:mini", "wordnet:iwn", "method:lesk", "lemmas:given"} < set(lines[-1].split("|"))


def cfilt_folder(folder, corpus):
    for n, paragraph in enumerate(corpus):
        written(folder / f"part{n % 2}" / f"{n}.txt", as_cfilt([paragraph]))
    written(folder / "README.txt", "Not a corpus.")
    return folder


def test_a_folder_of_cfilt_files_is_one_corpus(tmp_path, model):
    report = padartha.evaluate(cfilt_folder(tmp_path / "gold", GOLD), model, method="first-sense")
    assert scored(report) == figures(4, 7, 8)


# Every document teaches the lender, and only the first teaches the animal.
DOCUMENTS = corpus_of(
    " | ".join(["bat:6"] * 5 + ["money:4 bank:2"] * 5), *[" | ".join(["money:4 bank:2"] * 5)] * 3
)


@pytest.mark.parametrize("folds", [2, 4])
@pytest.mark.parametrize("method", ["context", "iwsd", "pagerank", "fscl", "hscl"])
def test_folds_never_train_on_the_document_that_they_score(tmp_path, model, method, folds):
    corpus = corpus_of("bat:6 | bat:6 | bat:6") + DOCUMENTS[1:]
    file = written(tmp_path / "x.conllu", as_conllu(corpus))
    report = padartha.evaluate(file, model, method=method, folds=folds)
    for lemmas in ("given", "predicted"):
        assert scored(report, "sense", "polysemous", "all", lemmas) == figures(15, 18, 18)
    assert report.score("sense", "polysemous").first_sense.f == 0
    assert f"folds:{folds}" in report.runs[0].signature


def test_folds_train_with_the_models_own_method_and_settings(tmp_path, model):
    corpus = corpus_of(*["money zzz bank:2", "river zzz bank:1"] * 2)
    corpus = [corpus[n] for n in (0, 2, 1, 3)]
    file = written(tmp_path / "x.conllu", as_conllu(corpus))
    # A window of one word never sees the money.
    for window, right in ((1, 2), (2, 4)):
        base = trained(tmp_path, model, corpus, "hscl", window=window)
        assert scored(padartha.evaluate(file, base, folds=2)) == figures(right, 4, 4)


def test_the_grid_sets_own_corpus_beside_projection_and_first_sense(tmp_path, model):
    cfilt_folder(tmp_path / "tourism", DOCUMENTS)
    teacher = trained(tmp_path, model, corpus_of("bat:6 | bat:6"), "iwsd")
    padartha.project(teacher, model, tmp_path / "projected")
    plan = written(
        tmp_path / "plan.tsv",
        f"language\tdomain\tcorpus\tbase\tprojected\nxx\ttourism\ttourism\t{model}\tprojected\n"
        f"xx\thealth\ttourism\t{model}\t\n",
    )
    results = json.loads(run("evaluate", "--grid", plan, "--json"))["results"]
    assert {system: found["f"] for system, found in results["xx tourism"].items()} == {
        "iwsd, own corpus": 80,
        "iwsd, projected": 20,
        "pagerank, own corpus": 80,
        "pagerank, projected": 20,
        "first sense": 0,
    }
    lines = run("evaluate", "--grid", plan, "--method", "iwsd", "--folds", 2).splitlines()
    assert lines[3].split() == ["iwsd,", "projected", *["20.0"] * 3, *"---"]


@pytest.fixture
def hscl(tmp_path, model):
    corpus = corpus_of("river bank:1", "money bank:2", "run/v bat:6", "zzz bat:5")
    return trained(tmp_path, model, corpus, "hscl").folder


def test_tables_by_k_and_by_level(gold, hscl):
    arguments = "evaluate", gold, "-m", hscl, "--tables", "--k", 0, "--k", 1000
    rows = {r["system"]: r["figures"] for r in json.loads(run(*arguments, "--json"))["rows"]}
    assert {system: found["category"] for system, found in rows.items()} == {
        "first-sense": [66.67, 57.14],
        "hscl, k=0": [100, 85.71],
        "hscl, k=1000": [100, 28.57],
    }
    assert rows["first-sense"]["level 1"] == [83.33, 71.43]
    assert rows["hscl, k=1000"]["level 1"] == [100, 57.14]
    assert run(*arguments).splitlines()[2].split() == ["first-sense", "66.7", "57.1"]


@pytest.mark.parametrize(
    ("kind", "sign"), [("png", b"\x89PNG"), ("svg", b"<?xml"), ("pdf", b"%PDF")]
)
def test_the_plot_draws_each_method(tmp_path, gold, model, hscl, kind, sign):
    pytest.importorskip("matplotlib")
    plot = tmp_path / f"plot.{kind}"
    methods = "--method", "context", "--method", "hscl"
    printed = run("evaluate", gold, "-m", model, "-m", hscl, *methods, "--plot", plot, "--json")
    assert plot.read_bytes().startswith(sign)
    curves = json.loads(printed)["curves"]
    assert [name.split()[0] for name in curves] == ["first-sense", "context", "hscl", "hscl"]
    for points in curves.values():
        recalls = [recall for _, recall in points]
        assert recalls == sorted(recalls, reverse=True)


def test_models_with_different_category_trees_share_a_table(tmp_path, gold, model):
    deep = trained(tmp_path, model, GOLD, "hscl", hypernyms=True)
    sweep = padartha.evaluate_sweep(gold, [deep, model], ks=[0])
    assert sweep.rows[1].figures["category"] == (100, 85.71)
    assert "level 2" in str(sweep)


@pytest.mark.parametrize(
    ("text", "settings", "message"),
    [
        ("", {}, "no marked senses"),
        ("river bank", {}, "plain text"),
        (as_conllu(corpus_of("river bank")), {}, "no marked senses"),
        (as_conllu(corpus_of("river:99")), {}, "None of the corpus's senses"),
        (as_conllu(GOLD), {"folds": 1}, "Cannot make 1 folds"),
        (as_conllu(GOLD), {"folds": 5}, "Cannot make 5 folds of 4"),
        (as_conllu(GOLD), {"folds": 2, "method": "lesk"}, "not trained"),
        (as_conllu(GOLD), {"folds": 2, "answers": "x"}, "cannot go with"),
        (as_conllu(GOLD), {"lemmas": "both"}, "given or predicted"),
    ],
)
def test_what_cannot_be_scored_is_refused(tmp_path, model, text, settings, message):
    with pytest.raises(InputError, match=message):
        padartha.evaluate(written(tmp_path / "gold.txt", text), model, **settings)


@pytest.mark.parametrize(
    ("option", "name", "text", "message"),
    [
        ("--answers", "a.txt", "d9.t9 iwn:1\n", "answers none"),
        ("--answers", "a.txt", as_conllu(ANSWERS[1:]), "same words"),
        ("--plot", "plot.gif", "", "must end in"),
    ],
)
def test_a_wrong_file_is_refused(tmp_path, gold, model, option, name, text, message):
    with pytest.raises(InputError, match=message):
        run("evaluate", gold, "-m", model, option, written(tmp_path / name, text))


@pytest.mark.parametrize(
    ("plan", "message"),
    [
        ("# nothing\n", "lists no corpus"),
        ("xx tourism gold.conllu mini\n", "line 1"),
        ("xx\ttourism\tgold.conllu\t{model}\n" * 2, "line 2"),
    ],
)
def test_a_bad_plan_is_refused(tmp_path, gold, model, plan, message):
    with pytest.raises(InputError, match=message):
        padartha.evaluate_grid(written(tmp_path / "plan.tsv", plan.format(model=model)))


@pytest.mark.parametrize("option", [("--without", "dominance"), ("--plot", "x.png"), ("--k", "2")])
def test_a_grid_refuses_options_that_it_would_ignore(option):
    result = CliRunner().invoke(cli, ["evaluate", "--grid", "plan.tsv", *option])
    assert result.exit_code == 2
    assert "goes only with" in result.output


def test_a_grid_needs_polysemous_words(tmp_path, model):
    written(tmp_path / "x.conllu", as_conllu(corpus_of(*["river:3 money:4"] * 4)))
    with pytest.raises(InputError, match="polysemous"):
        padartha.evaluate_grid(written(tmp_path / "plan.tsv", f"xx\tall\tx.conllu\t{model}\n"))
