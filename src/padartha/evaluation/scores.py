"""Precision, recall, F, their bootstrap intervals, and calibration error."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from padartha import tags
from padartha.arrays import Array
from padartha.evaluation.items import Answers, Gold
from padartha.wordnet.tables import Wordnet

RESAMPLES = 1000
_MAX_BLOCKS = 2000
_CALIBRATION_BINS = 10
_MAX_LEVELS = 8


class Judged(NamedTuple):
    """For each marked word: whether it counts, was answered and was right, and the confidence."""

    counts: Array
    answered: Array
    right: Array
    confidence: Array


@dataclass(frozen=True)
class Figures:
    precision: float
    recall: float
    f: float


@dataclass(frozen=True)
class Score:
    """Figures are percentages, and intervals cover 95%."""

    measure: str
    words: str
    pos: str
    count: int
    system: Figures
    first_sense: Figures
    f_interval: tuple[float, float]
    gain_interval: tuple[float, float]
    p_value: float
    calibration_error: float | None


def judge(wordnet: Wordnet, gold: Gold, answers: Answers) -> dict[str, Judged]:
    """By measure: `sense`, `category`, then `level 1` and on."""
    rows, tree = gold.rows, wordnet.tree
    known = gold.synsets >= 0
    gold_paths = np.where(known[:, None], tree.paths[wordnet.synsets.category[gold.synsets]], -1)
    paths = np.where(answers.category[:, None] >= 0, tree.paths[answers.category], -1)

    def any_gold(matches: Array) -> Array:
        found: Array = rows.sum(matches & known) > 0
        return found

    same_leaf = any_gold(wordnet.synsets.category[gold.synsets] == answers.category[rows.owner])
    own_level = answers.level_confidence[np.arange(len(paths)), tree.levels[answers.category]]
    judged = {
        "sense": Judged(
            np.ones(len(paths), bool),
            answers.synset != -1,
            any_gold(gold.synsets == answers.synset[rows.owner]),
            answers.confidence,
        ),
        "category": Judged(
            any_gold(known),
            answers.is_leaf,
            same_leaf & answers.is_leaf,
            np.where(any_gold(known), own_level, np.nan),
        ),
    }
    is_inner = np.bincount(tree.paths[tree.paths >= 0]) > 1
    for level in range(1, min(paths.shape[1], _MAX_LEVELS + 1)):
        reaches = paths[:, level] >= 0
        # A right answer that is a shallow node has nothing to say at this level.
        counts = any_gold(gold_paths[:, level] >= 0) & ~(same_leaf & answers.is_leaf & ~reaches)
        right = reaches & any_gold(gold_paths[:, level] == paths[rows.owner, level])
        # At its own level, a sense's confidence is for that category exactly, as measured above.
        is_exact = (
            answers.is_leaf & is_inner[answers.category] & (tree.levels[answers.category] == level)
        )
        stated = reaches & ~is_exact & any_gold(known)
        confidence = np.where(stated, answers.level_confidence[:, level], np.nan)
        judged[f"level {level}"] = Judged(counts, reaches | answers.is_leaf, right, confidence)
    return judged


def _f(totals: Array) -> Array:
    """From sums of counted, answered and right words, on the last axis."""
    f: Array = 200 * totals[..., 2] / np.maximum(totals[..., 0] + totals[..., 1], 1)
    return f


def _figures(totals: Array) -> Figures:
    counted, answered, right = totals.tolist()
    shares = (100 * right / max(answered, 1), 100 * right / max(counted, 1), float(_f(totals)))
    return Figures(*(round(share, 2) for share in shares))


def calibration_error(confidence: Array, right: Array) -> float | None:
    """The mean gap between confidence and accuracy, over ten bins of equal width."""
    stated = ~np.isnan(confidence)
    if not stated.any():
        return None
    bins = np.minimum(confidence[stated] * _CALIBRATION_BINS, _CALIBRATION_BINS - 1).astype(int)
    return round(
        float(np.abs(np.bincount(bins, confidence[stated] - right[stated])).sum() / stated.sum()), 4
    )


def score_all(wordnet: Wordnet, gold: Gold, answers: Answers, baseline: Answers) -> list[Score]:
    """Every measure, for all and polysemous words, by word class. Sentences are resampled."""
    sentence = np.unique(gold.sentence, return_inverse=True)[1]
    blocks = min(int(sentence.max()) + 1, _MAX_BLOCKS)
    block = sentence * blocks // (sentence.max() + 1)
    draws = (
        np.random.default_rng(0)
        .multinomial(blocks, np.full(blocks, 1 / blocks), RESAMPLES)
        .astype(float)
    )

    def tally(judged: Judged, chosen: Array) -> Array:
        counted = chosen & judged.counts
        return np.stack([np.bincount(block, counted & c, blocks) for c in (True, *judged[1:3])], 1)

    def interval(values: Array) -> tuple[float, float]:
        low, high = np.percentile(values, [2.5, 97.5]).round(2).tolist()
        return low, high

    scores = []
    first_judged = judge(wordnet, gold, baseline)
    classes = {"all": True} | {tags.TAGS[c]: gold.word_class == c for c in tags.WORD_CLASSES}
    for measure, judged in judge(wordnet, gold, answers).items():
        for words, in_words in (
            ("all", np.ones_like(gold.polysemous)),
            ("polysemous", gold.polysemous),
        ):
            for pos, in_class in classes.items():
                chosen = in_words & in_class
                own, first = tally(judged, chosen), tally(first_judged[measure], chosen)
                if not own[:, 0].any():
                    continue
                resampled = _f(draws @ own)
                gain = resampled - _f(draws @ first)
                p_value = min(
                    1, 2 * (min((gain <= 0).sum(), (gain >= 0).sum()) + 1) / (RESAMPLES + 1)
                )
                answered = chosen & judged.answered
                scores.append(
                    Score(
                        measure,
                        words,
                        pos,
                        int(own[:, 0].sum()),
                        _figures(own.sum(0)),
                        _figures(first.sum(0)),
                        interval(resampled),
                        interval(gain),
                        round(float(p_value), 4),
                        calibration_error(judged.confidence[answered], judged.right[answered]),
                    )
                )
    return scores
