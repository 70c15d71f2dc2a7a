"""Cross-validation by document, and the table of own corpus against projection."""

import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from padartha.errors import InputError
from padartha.evaluation.items import Answers, read_gold, tagger_answers
from padartha.evaluation.report import Report, Run, evaluate_tagger, first_sense_answers, signature
from padartha.evaluation.scores import Figures, score_all
from padartha.formats.table import aligned
from padartha.learning.training import Training
from padartha.model import Model
from padartha.tagger import Options, Tagger
from padartha.text.passages import GivenSentence, group_sentences


def cross_validate(
    base: Model,
    options: Options,
    sentences: Sequence[GivenSentence],
    folds: int,
    lemmas: Sequence[str],
) -> Report:
    """Each document is labelled by a model trained, over `base`, on the other folds."""
    documents = {name: n for n, name in enumerate(dict.fromkeys(s.document for s in sentences))}
    if not 2 <= folds <= len(documents):
        raise InputError(
            f"Cannot make {folds} folds of {len(documents)} document(s). Folds number from 2 to "
            "the documents: files, or `newdoc` sections in CoNLL-U."
        )
    plain = Tagger(base, Options("first-sense", wx=options.wx))
    training = Training.like(base, options.method)
    fold_of = {name: number % folds for name, number in documents.items()}
    ordered = sorted(sentences, key=lambda sentence: fold_of[sentence.document])
    gold = read_gold(plain, ordered)
    answers: dict[str, list[Answers]] = {source: [] for source in lemmas}
    first = 0
    for fold in range(folds):
        held_out = [s for s in ordered if fold_of[s.document] == fold]
        stop = first + sum(len(s.words) for s in held_out)
        tokens = gold.token[(gold.token >= first) & (gold.token < stop)] - first
        with tempfile.TemporaryDirectory() as scratch:
            rest = group_sentences(s for s in ordered if fold_of[s.document] != fold)
            tagger = Tagger(training.run(plain, rest, True, Path(scratch)), options)
            for source, parts in answers.items():
                parts.append(
                    tagger_answers(tagger, held_out, replace(gold, token=tokens), source == "given")
                )
        first = stop
    return Report(
        [
            Run(
                source,
                signature(tagger, source, folds=folds),
                score_all(
                    base.wordnet,
                    gold,
                    Answers.joined(parts),
                    first_sense_answers(plain, ordered, gold, source == "given"),
                ),
            )
            for source, parts in answers.items()
        ]
    )


@dataclass(frozen=True)
class Cell:
    """One corpus. `projected` is a model that has never seen it."""

    language: str
    domain: str
    sentences: Sequence[GivenSentence]
    base: Model
    projected: Model | None


@dataclass(frozen=True)
class Grid:
    """P, R and F on polysemous words with given lemmas, by corpus and then by system."""

    results: Mapping[str, Mapping[str, Figures]]
    signatures: list[str]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def __str__(self) -> str:
        systems = dict.fromkeys(
            system for by_system in self.results.values() for system in by_system
        )
        rows = [
            ["", *(c for corpus in self.results for c in (corpus, "", ""))],
            ["system", *"PRF" * len(self.results)],
        ]
        for system in systems:
            found = (by_system.get(system) for by_system in self.results.values())
            rows.append(
                [
                    system,
                    *(
                        c
                        for f in found
                        for c in ([f"{v:.1f}" for v in asdict(f).values()] if f else "---")
                    ),
                ]
            )
        return "\n".join([*aligned(rows), "", *self.signatures])


def results_grid(cells: Sequence[Cell], methods: Sequence[str], folds: int) -> Grid:
    results: dict[str, dict[str, Figures]] = {}
    signatures = []
    for cell in cells:
        reports = {}
        for method in methods:
            reports[f"{method}, own corpus"] = cross_validate(
                cell.base, Options(method), cell.sentences, folds, ["given"]
            )
            if cell.projected:
                reports[f"{method}, projected"] = evaluate_tagger(
                    Tagger(cell.projected, Options(method)), cell.sentences, ["given"]
                )
        scores = {system: report.score("sense", "polysemous") for system, report in reports.items()}
        figures = {system: score.system for system, score in scores.items()}
        results[f"{cell.language} {cell.domain}"] = figures | {
            "first sense": next(iter(scores.values())).first_sense
        }
        signatures += [report.runs[0].signature for report in reports.values()]
    return Grid(results, signatures)
