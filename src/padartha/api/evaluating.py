"""Scoring models against sense-marked corpora."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from padartha.api.loading import ModelLike, Paths, as_paths, load
from padartha.catalog.store import open_model
from padartha.errors import InputError
from padartha.evaluation.folds import Cell, Grid, cross_validate, results_grid
from padartha.evaluation.report import LEMMA_SOURCES, Report, evaluate_answers, evaluate_tagger
from padartha.evaluation.sweeps import DEFAULT_KS, Sweep, sweep
from padartha.files import PathLike, read_lines
from padartha.formats.reading import open_inputs
from padartha.tagger import Options, Tagger
from padartha.text.passages import GivenSentence


def _read(
    gold: Paths, input_format: str | None = None, keys: PathLike | None = None
) -> list[GivenSentence]:
    return [
        s for source in open_inputs(as_paths(gold), input_format, keys) for s in source.sentences()
    ]


def _tagger(
    model: ModelLike | Tagger | None, sentences: list[GivenSentence], **options: Any
) -> Tagger:
    sample = "\n".join(sentence.text for sentence in sentences[:100])
    tagger = (
        model.with_options(**options)
        if isinstance(model, Tagger)
        else load(model, sample=sample, **options)
    )
    tagger.check_language(sample)
    return tagger


def _lemma_sources(lemmas: str | None) -> Sequence[str]:
    if lemmas not in (None, *LEMMA_SOURCES):
        raise InputError(f"Lemmas are {' or '.join(LEMMA_SOURCES)}.")
    return [lemmas] if lemmas else LEMMA_SOURCES


def evaluate(
    gold: Paths,
    model: ModelLike | Tagger | None = None,
    *,
    lemmas: str | None = None,
    answers: PathLike | None = None,
    folds: int | None = None,
    keys: PathLike | None = None,
    input_format: str | None = None,
    **options: Any,
) -> Report:
    """Scores beside first sense, with given and with predicted lemmas. `options` are `load`'s.

    `answers` scores another system's output. `folds` trains the method by cross-validation.
    """
    if answers and folds:
        raise InputError("--answers scores finished output, so it cannot go with --folds.")
    sentences = _read(gold, input_format, keys)
    if folds is not None:
        scoring = {
            name: options.pop(name) for name in ("method", "k", "without") if name in options
        }
        base = _tagger(model, sentences, method="first-sense", **options)
        wanted = Options(**scoring, min_confidence=base.options.min_confidence, wx=base.options.wx)
        return cross_validate(base.model, wanted, sentences, folds, _lemma_sources(lemmas))
    tagger = _tagger(model, sentences, **options)
    if answers:
        return evaluate_answers(tagger, sentences, answers)
    return evaluate_tagger(tagger, sentences, _lemma_sources(lemmas))


def evaluate_sweep(
    gold: Paths,
    models: Iterable[ModelLike | None] = (None,),
    methods: Iterable[str | None] = (None,),
    ks: Sequence[float] = DEFAULT_KS,
    *,
    lemmas: str | None = None,
    keys: PathLike | None = None,
    input_format: str | None = None,
    **options: Any,
) -> Sweep:
    """Noun categories by k and by level, and precision against recall, for several methods.

    FSCL and HSCL run on each model that has their tables, and other methods on the first model.
    """
    sentences = _read(gold, input_format, keys)
    bases = [_tagger(model, sentences, **options) for model in models]
    taggers = []
    for method in methods:
        able = [
            base
            for base in bases
            if method is None or (method.endswith("scl") and base.model.has(method))
        ]
        taggers += [base.with_options(method=method) for base in able or bases[:1]]
    return sweep(taggers, sentences, ks, _lemma_sources(lemmas)[0])


def evaluate_grid(
    plan: PathLike, methods: Sequence[str] = ("iwsd", "pagerank"), folds: int = 4
) -> Grid:
    """Own corpus, projection and first sense, for each line of a plan.

    A line has a language, a domain, a corpus, a base model and, optionally, a projected model.
    """
    cells: list[Cell] = []
    for number, line in enumerate(read_lines(plan), 1):
        row = [cell.strip() for cell in line.strip().split("\t")]
        if not row[0] or row[0].startswith("#") or row[0].lower() == "language":
            continue
        if len(row) not in (4, 5):
            raise InputError(
                f"{plan}, line {number}: expected a language, domain, corpus, base model and an "
                "optional projected model, with tabs between."
            )
        if any([cell.language, cell.domain] == row[:2] for cell in cells):
            raise InputError(
                f"{plan}, line {number}: {row[0]} {row[1]} is listed twice. Give each line its "
                "own domain."
            )
        beside = [Path(plan).parent / name for name in row[2:]]
        corpus, base, *projected = (
            path if path.exists() else name for path, name in zip(beside, row[2:], strict=True)
        )
        cells.append(
            Cell(
                row[0],
                row[1],
                _read(corpus),
                open_model(base),
                next(map(open_model, projected), None),
            )
        )
    if not cells:
        raise InputError(f"{plan} lists no corpus.")
    return results_grid(cells, methods, folds)
