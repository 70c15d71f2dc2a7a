"""What marked text taught `context`, and laying that over a model's tables."""

from dataclasses import dataclass, replace

import numpy as np

from padartha.arrays import Array
from padartha.arrays.hashing import KeyTable, mix
from padartha.methods.context.tables import ContextTables
from padartha.wordnet.tables import Wordnet

_MAX_OLD_COUNT = 30


def worth_of_prior(wordnet: Wordnet, tables: ContextTables, strength: float) -> Array:
    """In marked words, by sense. Capped, or a new domain could never outvote SemCor."""
    counts = np.bincount(wordnet.sense_entry, tables.counts)[wordnet.sense_entry]
    worth: Array = strength + np.minimum(counts, _MAX_OLD_COUNT)
    return worth


def blended_prior(wordnet: Wordnet, tables: ContextTables, counts: Array, strength: float) -> Array:
    """The prior after these counts, where the old one is worth `strength` and its own counts."""
    entry = wordnet.sense_entry
    old = worth_of_prior(wordnet, tables, strength)
    shares = (counts + old * np.exp(tables.prior)) / (np.bincount(entry, counts)[entry] + old)
    prior: Array = np.log(shares + 1e-30).astype(np.float32)
    return prior


@dataclass(frozen=True)
class FeatureWeights:
    feature: Array
    owner: Array  # into `Learned.senses`
    weight: Array

    def keyed(self, wordnet: Wordnet, senses: Array) -> tuple[Array, Array, Array]:
        """As `Associations` takes them, less those whose sense is -1."""
        sense = senses[self.owner]
        kept = sense >= 0
        keys = mix(wordnet.sense_entry[sense]) ^ self.feature
        return keys[kept], sense[kept], self.weight[kept].astype(np.float32)


@dataclass(frozen=True)
class Learned:
    """`senses` are a wordnet's rows; or in shipped weights, names that fit any copy of it."""

    senses: Array
    counts: Array
    centroids: Array
    cues: FeatureWeights
    collocations: FeatureWeights

    def named(self, wordnet: Wordnet) -> Learned:
        return replace(self, senses=wordnet.sense_names[self.senses])

    def within(self, wordnet: Wordnet) -> Learned:
        """From names to rows. A sense that this wordnet lacks becomes -1."""
        names = KeyTable.of(wordnet.sense_names)
        rows = np.append(np.unique(wordnet.sense_names, return_index=True)[1], -1)
        return replace(self, senses=rows[names.rows(self.senses)])

    def over(self, wordnet: Wordnet, base: ContextTables, strength: float) -> ContextTables:
        kept = self.senses >= 0
        counts = np.bincount(self.senses[kept], self.counts[kept], len(base.prior))
        kept &= self.centroids.any(1)
        moved = self.senses[kept]
        return replace(
            base,
            prior=blended_prior(wordnet, base, counts, strength),
            counts=(base.counts + counts).astype(np.float32),
            vectors=base.vectors.replacing(moved, base.vectors.of(moved) + self.centroids[kept]),
            cues=base.cues.plus(*self.cues.keyed(wordnet, self.senses)),
            collocations=base.collocations.plus(*self.collocations.keyed(wordnet, self.senses)),
        )
