"""Evaluating one tagger, or another system's answers, beside first sense."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from itertools import chain
from typing import Any

from padartha.errors import InputError
from padartha.evaluation.items import Answers, Gold, named_answers, read_gold, tagger_answers
from padartha.evaluation.scores import RESAMPLES, Score, score_all
from padartha.files import PathLike, read_lines
from padartha.formats.conllu import written_senses
from padartha.formats.keys import read_keys
from padartha.formats.reading import open_inputs
from padartha.formats.table import aligned
from padartha.tagger import Tagger
from padartha.text.passages import GivenSentence
from padartha.version import VERSION

LEMMA_SOURCES = ("given", "predicted")


@dataclass(frozen=True)
class Run:
    lemmas: str
    signature: str
    scores: list[Score]


@dataclass(frozen=True)
class Report:
    runs: list[Run]

    def score(
        self, measure: str = "sense", words: str = "all", pos: str = "all", lemmas: str = ""
    ) -> Score:
        """One row; by default from the first run."""
        run = next(run for run in self.runs if lemmas in ("", run.lemmas))
        for score in run.scores:
            if (score.measure, score.words, score.pos) == (measure, words, pos):
                return score
        raise InputError(
            f"The corpus has no marked word to score for {measure} (words: {words}; part of "
            f"speech: {pos})."
        )

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def __str__(self) -> str:
        headings = ["measure", "words", "pos", "n", "P", "R", "F", "95% interval"]
        headings += ["first sense F", "gain in F", "p", "ECE"]
        blocks = []
        for run in self.runs:
            shown = [
                s
                for s in run.scores
                if not s.measure.startswith("level") or s.pos in ("all", "NOUN")
            ]
            table = aligned([headings, *map(_row, shown)])
            blocks.append("\n".join([f"With {run.lemmas} lemmas", *table, run.signature]))
        return "\n\n".join(blocks)


def _row(score: Score) -> list[str]:
    own, (low, high) = score.system, score.gain_interval
    return [
        score.measure,
        score.words,
        score.pos,
        str(score.count),
        *(f"{figure:.1f}" for figure in (own.precision, own.recall, own.f)),
        "{:.1f} to {:.1f}".format(*score.f_interval),
        f"{score.first_sense.f:.1f}",
        f"{own.f - score.first_sense.f:+.1f} ({low:+.1f} to {high:+.1f})",
        f"{score.p_value:.3f}",
        "" if score.calibration_error is None else f"{score.calibration_error:.3f}",
    ]


def signature(tagger: Tagger, lemmas: str, **more: object) -> str:
    options = tagger.options
    parts = {
        "model": tagger.model.name,
        "wordnet": tagger.model.wordnet.inventory,
        "method": options.method,
        "min-confidence": f"{options.min_confidence:g}",
        "k": f"{options.k:g}",
        **({"without": ",".join(options.without)} if options.without else {}),
        "lemmas": lemmas,
        **more,
        "resamples": RESAMPLES,
        "version": VERSION,
    }
    return "|".join(f"{name}:{value}" for name, value in parts.items())


def first_sense_answers(
    tagger: Tagger, sentences: Sequence[GivenSentence], gold: Gold, given: bool
) -> Answers:
    baseline = tagger.with_options(method="first-sense", min_confidence=0, k=0, without=())
    return tagger_answers(baseline, sentences, gold, given)


def evaluate_tagger(
    tagger: Tagger, sentences: Sequence[GivenSentence], lemmas: Iterable[str] = LEMMA_SOURCES
) -> Report:
    gold = read_gold(tagger, sentences)
    runs = []
    for source in lemmas:
        answers = tagger_answers(tagger, sentences, gold, source == "given")
        baseline = first_sense_answers(tagger, sentences, gold, source == "given")
        scores = score_all(tagger.model.wordnet, gold, answers, baseline)
        runs.append(Run(source, signature(tagger, source), scores))
    return Report(runs)


def evaluate_answers(tagger: Tagger, sentences: Sequence[GivenSentence], path: PathLike) -> Report:
    """The answers are a key file, or the same words in a marked format."""
    gold, wordnet = read_gold(tagger, sentences), tagger.model.wordnet
    source = next(open_inputs([path]))
    if source.format == "text":
        keys = read_keys(read_lines(path))
        ids = [
            (s.ids[n] if s.ids else f"s{number}.t{n + 1}") or ""
            for number, s in enumerate((s for s in sentences if s.words), 1)
            for n in range(len(s.words))
        ]
        if keys.keys().isdisjoint(ids):
            raise InputError(
                f"{path} answers none of the corpus's words. Give a key file, conllu or cfilt."
            )
        senses = [keys.get(name, ()) for name in ids]
    else:
        answered = list(source.sentences())
        if [w for s in answered for w in s.words] != [w for s in sentences for w in s.words]:
            raise InputError(
                f"{path} does not have the same words as the gold corpus, in the same order."
            )
        senses = list(
            chain.from_iterable(written_senses(s) if s.source else s.senses or () for s in answered)
        )
    answers = named_answers(
        wordnet, [next(iter(senses[token]), None) for token in gold.token.tolist()]
    )
    scores = score_all(
        wordnet, gold, answers, first_sense_answers(tagger, sentences, gold, given=True)
    )
    return Report([Run("given", signature(tagger, "given", method="answers"), scores)])
