"""Training FSCL or HSCL on any amount of text, in bounded memory.

Each shard gives its distinct feature-collocate pairs. They are appended to files by feature, and
each file is then merged on its own. A set's union is exact, so sharding changes nothing.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import batched, pairwise
from pathlib import Path

import numpy as np

from padartha.arrays import Array
from padartha.arrays.hashing import KeyTable
from padartha.arrays.ragged import distinct, sum_by_key
from padartha.errors import InputError
from padartha.marked import find_marks
from padartha.methods.collocates.features import FEATURE_MASK, Neighbours
from padartha.methods.collocates.fitting import CategoryCounter
from padartha.methods.collocates.tables import CERTAIN, MAX_WINDOW, SCORINGS, CollocateTables
from padartha.parallel import ordered_map
from padartha.progress import track
from padartha.tagger import Tagger
from padartha.text.passages import Passage

PASSAGES_PER_SHARD = 16
_PARTITIONS = 256
_PARTITION_STARTS = np.arange(_PARTITIONS, dtype=np.uint64) << np.uint64(56)
_COUNTED = np.dtype([("feature", np.uint64), ("count", np.float64)])


@dataclass(frozen=True)
class CollocateSettings:
    template: int = 1
    window: int = 10
    scoring: str = "siblings"

    def __post_init__(self) -> None:
        if self.template not in (1, 2) or self.scoring not in SCORINGS:
            raise InputError(f"The template is 1 or 2, and the scoring is {' or '.join(SCORINGS)}.")
        if not 1 <= self.window <= MAX_WINDOW:
            raise InputError(
                f"The window is {self.window}; it must be from 1 to {MAX_WINDOW} words."
            )


@dataclass(frozen=True)
class _Collector:
    tagger: Tagger
    settings: CollocateSettings
    supervised: bool

    def __call__(self, shard: tuple[Passage, ...]) -> tuple[Array, Array]:
        """A shard's distinct pairs, and how often each feature occurred; both sorted."""
        word_class = self.tagger.model.wordnet.entries.word_class
        pairs, features, counts = [], [], []
        for batch in map(self.tagger.analyser, shard):
            if self.supervised:
                marks = find_marks(batch)
                usable = (marks.sense >= 0) & batch.is_content[marks.token]
                tokens, entries, members = (
                    c[usable] for c in (marks.token, marks.entry, marks.sense)
                )
            else:
                tokens = (batch.entry >= 0).nonzero()[0]
                entries = members = batch.entry[tokens]
            neighbours = Neighbours(batch, self.settings.template, self.settings.window)
            keys = neighbours.keys.ravel()
            places = np.arange(1, len(keys) + 1).reshape(neighbours.keys.shape)
            near = neighbours.around(places, tokens, word_class[entries], 0)
            packed = np.append(np.uint64(0), keys)[near] | members.astype(np.uint64)[:, None]
            pairs.append(distinct(packed[near > 0]))
            features.append(keys)
            counts.append(np.bincount(near.ravel(), minlength=len(keys) + 1)[1:])
        feature, count = sum_by_key(np.concatenate(features), np.concatenate(counts))
        counted = np.empty(len(feature), _COUNTED)
        counted["feature"], counted["count"] = feature, count
        return distinct(np.concatenate(pairs)), counted[count > 0]


def train_collocates(
    tagger: Tagger,
    passages: Iterable[Passage],
    method: str,
    settings: CollocateSettings,
    scratch: Path,
    *,
    supervised: bool = False,
    jobs: int = 1,
    scheduler: str | None = None,
) -> CollocateTables:
    """The result's largest table is mapped from `scratch`, so save it before removing that."""
    shards = batched(passages, max(1, PASSAGES_PER_SHARD * 10 // max(settings.window, 10)))
    collected = ordered_map(_Collector(tagger, settings, supervised), shards, jobs, scheduler)
    for pairs, counted in track(collected, "Reading shards"):
        _spill(pairs, pairs, scratch, "pairs")
        _spill(counted, counted["feature"], scratch, "counts")

    counter = CategoryCounter(tagger.model.wordnet, method == "fscl", settings.scoring, supervised)
    features, occurrences, collocates, total = [], [], [], 0.0
    with open(scratch / "table", "wb") as table:
        for pairs, counted in _partitions(scratch):
            feature, count = sum_by_key(counted["feature"], counted["count"])
            bounds = np.append(pairs.searchsorted(feature), len(pairs))
            probability = counter.probabilities(bounds, (pairs & ~FEATURE_MASK).astype(np.int32))
            table.write(
                np.pad(np.rint(probability * CERTAIN).astype(np.uint16), [(0, 0), (0, 1)]).tobytes()
            )
            features.append(feature)
            occurrences.append(count)
            collocates.append(np.diff(bounds))
            total += probability.sum()
        table.write(np.zeros(counter.width + 1, np.uint16).tobytes())
    if not features and supervised:
        raise InputError(
            f"None of the corpus's marked senses is in the wordnet of {tagger.model.name} and has "
            "another word near it. Add --raw to ignore the marks."
        )
    if not features:
        raise InputError(
            "The corpus has no wordnet word with another word near it. Give more text."
        )
    counts = np.concatenate(occurrences)
    return CollocateTables(
        settings.template,
        settings.window,
        KeyTable.of(np.concatenate(features)),
        np.append(counts.sum() / counts, 0).astype(np.float32),
        np.concatenate([*collocates, [0]]).astype(np.int32),
        counter.column,
        np.memmap(scratch / "table", np.uint16, "r", shape=(len(counts) + 1, counter.width + 1)),
        total / len(counts) / counter.width,
    )


def _spill(rows: Array, keys: Array, scratch: Path, name: str) -> None:
    for partition, (start, end) in enumerate(
        pairwise([*keys.searchsorted(_PARTITION_STARTS), len(keys)])
    ):
        if end > start:
            with open(scratch / f"{name}-{partition:03}", "ab") as file:
                file.write(rows[start:end].tobytes())


def _partitions(scratch: Path) -> Iterator[tuple[Array, Array]]:
    paths = sorted(scratch.glob("pairs-*"))
    for path in track(paths, "Merging", len(paths)):
        counts = path.with_name(path.name.replace("pairs", "counts"))
        yield distinct(np.fromfile(path, np.uint64)), np.fromfile(counts, _COUNTED)
        path.unlink()
        counts.unlink()
