"""Floors under the manual's figures, on text that nothing was fitted to."""

import pytest

import padartha
from bengali_rules import score_bengali
from corpora import hindi_treebank, read_marked
from figures import HEALTH, TOURISM, adapted, bengali, core_coverage, noun_categories, report_half
from marathi_tagger import score_split
from padartha.evaluation.report import evaluate_tagger
from taggers import score
from tamil_tagger import score_tamil


def polysemous(tagger, sentences, lemmas, measure="sense"):
    return evaluate_tagger(tagger, sentences, [lemmas]).score(measure, "polysemous")


def test_hindi_tags_and_lemmas(hindi):
    scores = score(hindi.analyser, list(hindi_treebank("Testing")))
    assert scores["tags"] >= 96
    assert scores["lemmas"] >= 97


def test_core_lexicon_covers_the_treebank(core, data):
    assert core_coverage(core) >= 85


def test_context_tells_homonyms_apart(hindi):
    found = polysemous(hindi, report_half(hindi, "homonym"), "predicted")
    assert found.system.recall >= max(72, found.first_sense.recall + 12)


def test_context_makes_far_fewer_category_errors_than_first_sense(hindi):
    found = polysemous(hindi, report_half(hindi, "running"), "predicted", "category")
    assert 100 - found.system.recall <= 0.65 * (100 - found.first_sense.recall)


def test_confidence_is_calibrated_at_every_level(hindi):
    scores = evaluate_tagger(hindi, report_half(hindi), ["predicted"]).runs[0].scores
    errors = [s.calibration_error for s in scores if (s.words, s.pos) == ("all", "all")]
    assert len(errors) >= 6
    assert max(errors) <= 0.05


def test_withholding_doubtful_noun_categories_buys_precision(hindi):
    precision, recall = noun_categories(hindi, report_half(hindi), 0.8)
    assert precision >= 95
    assert recall >= 70


def test_context_leads_first_sense_on_text_that_people_marked(hindi):
    sense, category = (
        polysemous(hindi, read_marked(TOURISM), "given", m) for m in ("sense", "category")
    )
    assert sense.system.f >= sense.first_sense.f + 4
    assert category.system.f > category.first_sense.f


def test_adapting_to_health_text_does_no_harm(hindi):
    health = [s for s in report_half(hindi, "running") if s.document.startswith("hi-parallel")]
    before, after = (polysemous(t, health, "given") for t in (hindi, adapted(hindi, HEALTH)))
    assert after.system.f >= before.system.f


def test_hindi_projects_to_marathi(downloaded):
    marathi = padartha.load(downloaded("mr"))
    found = polysemous(marathi, report_half(marathi), "given")
    assert found.count >= 1500
    assert found.system.f >= found.first_sense.f + 8


def test_hindi_projects_to_bengali(hindi):
    projected = bengali(hindi)
    by_people = polysemous(projected, read_marked("gold/bengali/dev.xml"), "given")
    by_model = polysemous(projected, report_half(projected), "given")
    assert by_people.system.f >= by_people.first_sense.f
    assert by_model.system.f >= by_model.first_sense.f + 8


@pytest.mark.parametrize(
    ("measure", "floor"), [(score_split, 92), (score_bengali, 80), (score_tamil, 80)]
)
def test_lemmas_of_marathi_bengali_and_tamil(data, measure, floor):
    assert measure("test")["lemmas"] >= floor


def test_english_all_words(downloaded, data):
    found = padartha.evaluate(
        data / "gold/english/ALL.data.xml", downloaded("en"), lemmas="given"
    ).score()
    assert round(found.first_sense.f, 1) == 65.2
    assert found.system.f >= 69
