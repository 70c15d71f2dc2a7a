"""The accuracy figures of the manual, all on text that nothing was fitted to.

python tools/figures.py      (needs the `hi`, `mr` and `en` models)
"""

import re
from pathlib import Path

import numpy as np

import padartha
from corpora import DATA, hindi_treebank, read_marked, training_text
from devset import marked_sentences
from padartha import tags
from padartha.evaluation.report import Report, evaluate_tagger
from padartha.learning.linked_models import link_wordnet, project_model
from padartha.learning.training import Training
from padartha.marked import without_marks
from padartha.tagger import Tagger
from padartha.text.passages import GivenSentence, cut_text
from padartha.wordnet.readers.recognise import read_wordnet
from taggers import score

TOURISM = "gold/hindi-tourism-40.txt"
HEALTH = re.compile("रोग|दर्द|शरीर|दवा|औषध|रक्त|चिकित्स|उपचार|त्वचा|पेट|बीमार|स्वास्थ्य|सेवन|इलाज")
TRAVEL = re.compile("पर्यट|मंदिर|किल[ाे]|यात्र|होटल|झील|उद्यान|संग्रहालय|किलोमीटर|पर्वत|दर्शनीय|सैलानी")


def report_half(tagger: Tagger, sample: str = "") -> list[GivenSentence]:
    return list(marked_sentences(tagger.analyser, "report", sample))


def core_coverage(core: Tagger) -> float:
    """The share of the test split's nouns, main verbs, adjectives and adverbs with a label."""
    sentences = list(hindi_treebank("Testing"))
    basis = core.tag_sentences(without_marks(s, keep_lemmas=False) for s in sentences).column(
        "basis"
    )
    is_content = np.array([tag in tags.TAGS[:4] for s in sentences for tag in s.tags or ()])
    return 100 * float(np.isin(basis[is_content], ["context", "only-sense"]).mean())


def noun_categories(
    tagger: Tagger, sentences: list[GivenSentence], minimum: float
) -> tuple[float, float]:
    """Precision and recall from predicted lemmas, where labels below `minimum` are withheld."""
    report = evaluate_tagger(tagger.with_options(min_confidence=minimum), sentences, ["predicted"])
    figures = report.score("category", "all", "NOUN").system
    return figures.precision, figures.recall


def adapted(hindi: Tagger, topic: re.Pattern[str]) -> Tagger:
    text = "\n\n".join(filter(topic.search, training_text("hi-parallel").split("\n")))
    return Tagger(Training().run(hindi, cut_text([text], wrapped=False), False, Path()))


def bengali(hindi: Tagger) -> Tagger:
    draft = read_wordnet(DATA / "wordnets/bengali-approximate", "bn")
    return Tagger(project_model(hindi.model, *link_wordnet(hindi.model, draft, "bn")))


def show(name: str, report: Report, words: str = "polysemous") -> None:
    for run in report.runs:
        for measure in ("sense", "category"):
            s = report.score(measure, words, lemmas=run.lemmas)
            print(
                f"{name:24} {run.lemmas:9} {measure:8} n {s.count:5}  P {s.system.precision:.1f}  "
                f"R {s.system.recall:.1f}  F {s.system.f:.1f}  "
                f"first sense R {s.first_sense.recall:.1f} "
                f"F {s.first_sense.f:.1f}  gain {s.gain_interval}  ECE {s.calibration_error}"
            )


if __name__ == "__main__":
    hindi, core, tourism = padartha.load("hi"), padartha.load("hi-core"), read_marked(TOURISM)
    print("Treebank test split:", score(hindi.analyser, list(hindi_treebank("Testing"))))
    print(f"hi-core coverage: {core_coverage(core):.1f}")
    sets = {sample: report_half(hindi, sample) for sample in ("running", "homonym")} | {
        "tourism": tourism
    }
    for name, sentences in sets.items():
        show(f"hi {name}", evaluate_tagger(hindi, sentences))
        show(f"hi-core {name}", evaluate_tagger(core, sentences, ["predicted"]), "all")
        for method in ("lesk", "iwsd", "pagerank"):
            show(
                f"{method} {name}",
                evaluate_tagger(hindi.with_options(method=method), sentences, ["given"]),
            )
        print(
            {
                minimum: noun_categories(hindi, sentences, minimum)
                for minimum in (0, 0.7, 0.75, 0.8, 0.85, 0.9)
            }
        )
    print(
        "Whole half:",
        {m: noun_categories(hindi, report_half(hindi), m) for m in (0.75, 0.8, 0.85)},
    )
    whole = evaluate_tagger(hindi, report_half(hindi), ["predicted"]).runs[0].scores
    print(
        "ECE:",
        {s.measure: s.calibration_error for s in whole if (s.words, s.pos) == ("all", "all")},
    )

    health = [s for s in sets["running"] if s.document.startswith("hi-parallel")]
    for name, topic, sentences in (("health", HEALTH, health), ("tourism", TRAVEL, tourism)):
        show(f"{name}, before", evaluate_tagger(hindi, sentences, ["given"]))
        show(f"{name}, adapted", evaluate_tagger(adapted(hindi, topic), sentences, ["given"]))

    marathi, bangla = padartha.load("mr"), bengali(hindi)
    linked = {
        "mr": (marathi, report_half(marathi)),
        "bn model-labelled": (bangla, report_half(bangla)),
        "bn": (bangla, read_marked("gold/bengali/dev.xml")),
    }
    for name, (tagger, sentences) in linked.items():
        for method in ("context", "iwsd", "pagerank"):
            show(
                f"{name} {method}",
                evaluate_tagger(tagger.with_options(method=method), sentences, ["given"]),
            )
    for method in ("context", "iwsd", "pagerank", "lesk"):
        english = padartha.load("en", method=method)
        show(
            f"en {method}",
            evaluate_tagger(english, read_marked("gold/english/ALL.data.xml")),
            "all",
        )
