"""A compiled wordnet: arrays of synsets, of entries, and of the senses that join them.

An entry is a lemma in one word class. A sense is one entry's use of one synset; an entry's senses
are consecutive rows, in sense order.
"""

from dataclasses import dataclass
from functools import cached_property
from zlib import crc32

import numpy as np

from padartha.arrays import Array
from padartha.arrays.hashing import KeyTable, hash_texts, mix
from padartha.arrays.ragged import group_by
from padartha.arrays.strings import Index, Strings
from padartha.wordnet.categories import CategoryTree
from padartha.wordnet.draft import HYPERNYM, full_id


@dataclass(frozen=True)
class Synsets:
    ids: Strings  # empty for a meaning that only a lexicon has
    index: Index  # by id and by sense key
    word_class: Array
    category: Array
    animacy: Array
    usage: Array
    glosses: Strings  # always readable; may be borrowed or made of synonyms
    texts: Strings  # its own gloss and examples, a line each
    relation_bounds: Array
    relation_targets: Array
    relation_kinds: Array

    def __len__(self) -> int:
        return len(self.word_class)

    @cached_property
    def relation_sources(self) -> Array:
        return np.arange(len(self)).repeat(np.diff(self.relation_bounds))

    @cached_property
    def hypernym(self) -> Array:
        """Each synset's first hypernym, or -1."""
        upward = (self.relation_kinds == HYPERNYM).nonzero()[0]
        children, first = np.unique(self.relation_sources[upward], return_index=True)
        parents = np.full(len(self), -1)
        parents[children] = self.relation_targets[upward[first]]
        return parents

    @cached_property
    def has_id(self) -> Array:
        has_id: Array = self.ids.bounds[1:] > self.ids.bounds[:-1]
        return has_id


@dataclass(frozen=True)
class Entries:
    lemmas: Strings
    word_class: Array
    word: Array  # the hash of the lemma's loosest key
    sense_bounds: Array

    def __len__(self) -> int:
        return len(self.word_class)

    @cached_property
    def sense_counts(self) -> Array:
        return np.diff(self.sense_bounds)


@dataclass(frozen=True)
class Senses:
    synset: Array
    place: Array  # of the lemma among the synset's members
    category: Array
    animacy: Array
    key: Array  # into `labels`; 0 is none
    gloss: Array  # into `labels`; 0 is the synset's gloss
    labels: Strings

    def __len__(self) -> int:
        return len(self.synset)


@dataclass(frozen=True)
class Spellings:
    """The ways to write each entry's lemma, found by exact and by loose key."""

    texts: Strings
    entry: Array
    exact: Index
    loose: Index
    by_class: Array  # for a value of either index, the spelling in each word class, or -1
    irregular: Index  # from a word class's letter and a form, to a spelling
    phrase_openings: KeyTable  # the leading words of every multiword lemma
    phrase_entry: Array  # the entry that an opening completes, or -1

    def find(self, key: str, word_class: int) -> int:
        """The entry with this exact key, or -1."""
        row = self.exact.get(key)
        spelling = self.by_class[row, word_class] if row >= 0 else -1
        return int(self.entry[spelling]) if spelling >= 0 else -1


@dataclass(frozen=True)
class Wordnet:
    inventory: str
    tree: CategoryTree
    synsets: Synsets
    entries: Entries
    senses: Senses
    spellings: Spellings

    @cached_property
    def sense_entry(self) -> Array:
        return np.arange(len(self.entries)).repeat(self.entries.sense_counts)

    @cached_property
    def sense_rank(self) -> Array:
        rank: Array = np.arange(len(self.senses)) - self.entries.sense_bounds[self.sense_entry]
        return rank

    @cached_property
    def sense_names(self) -> Array:
        """A hash of each sense's lemma and synset id: the same in any copy of the wordnet."""
        names: Array = mix(self.entries.word)[self.sense_entry]
        names ^= hash_texts(self.synsets.ids)[self.senses.synset]
        return names

    @cached_property
    def membership(self) -> tuple[Array, Array]:
        """Bounds by synset into a list of its senses, in the order of its members."""
        by_place = np.argsort(self.senses.place, kind="stable")
        bounds, order = group_by(self.senses.synset[by_place], len(self.synsets))
        return bounds, by_place[order]

    @cached_property
    def has_sense_keys(self) -> bool:
        return bool(self.senses.key.any())

    @cached_property
    def checksum(self) -> int:
        """Equal for wordnets whose senses are numbered alike."""
        return crc32(self.senses.synset.data, crc32(self.entries.word.data))

    def senses_of(self, entry: int) -> range:
        return range(*self.entries.sense_bounds[entry : entry + 2].tolist())

    def senses_in(self, synset: int) -> list[int]:
        bounds, senses = self.membership
        return list(senses[bounds[synset] : bounds[synset + 1]].tolist())

    def lemma(self, sense: int) -> str:
        return self.entries.lemmas[self.sense_entry[sense]]

    def members(self, synset: int) -> list[str]:
        return [self.lemma(sense) for sense in self.senses_in(synset)]

    def sense_id(self, sense: int) -> str | None:
        return self.synsets.ids[self.senses.synset[sense]] or None

    def sense_key(self, sense: int) -> str | None:
        return self.senses.labels[self.senses.key[sense]] or None

    def gloss(self, sense: int) -> str:
        own = self.senses.labels[self.senses.gloss[sense]]
        return own or self.synsets.glosses[self.senses.synset[sense]]

    def find_synset(self, name: str) -> int:
        """The synset with this id or sense key, or -1."""
        return self.synsets.index.get(name if "%" in name else full_id(self.inventory, name))

    def find_sense(self, entry: int, synset: int) -> int:
        senses = self.senses_of(entry)
        synsets = self.senses.synset[senses.start : senses.stop].tolist()
        return senses[synsets.index(synset)] if synset in synsets else -1
