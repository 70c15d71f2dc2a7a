"""Placing a lexicon's meanings in a wordnet, and adding what the wordnet lacks."""

from dataclasses import dataclass, replace

import numpy as np

from padartha.arrays import Array
from padartha.arrays.hashing import hash_texts
from padartha.arrays.ragged import group_by
from padartha.arrays.strings import Index
from padartha.errors import InputError
from padartha.text.keys import Keys
from padartha.wordnet.draft import full_id
from padartha.wordnet.lexicon import Meaning
from padartha.wordnet.spellings import index_spellings
from padartha.wordnet.tables import Entries, Senses, Synsets, Wordnet


@dataclass(frozen=True)
class Placement:
    """Where a lexicon's meanings lie in the wordnet that `add_meanings` returned."""

    meanings: list[Meaning]
    entry: Array  # of each meaning
    senses: list[list[int]]  # of each meaning, its leading sense first
    origin: Array  # each sense's row before the additions, or -1


def add_meanings(
    wordnet: Wordnet, meanings: list[Meaning], keys: Keys, *, is_partial: bool, own_glosses: bool
) -> tuple[Wordnet, Placement]:
    """Append the lemmas, senses and meanings that the wordnet lacks. Nothing is removed.

    A partial wordnet accepts synset ids that it has not seen. With `own_glosses`, the lexicon's
    glosses replace the wordnet's.
    """
    additions = _Additions(wordnet, keys, is_partial)
    placed = [additions.place(meaning) for meaning in meanings]
    # Where two spellings of one entry both have lines, the later spelling's stand.
    spelling = {entry: m.lemma for m, (entry, _, _) in zip(meanings, placed, strict=True)}
    kept = [(m, *p) for m, p in zip(meanings, placed, strict=True) if spelling[p[0]] == m.lemma]
    grown, order = additions.build()
    new_row = np.argsort(order)

    senses = grown.senses
    category, animacy, gloss = senses.category.copy(), senses.animacy.copy(), senses.gloss.copy()
    seen: set[int] = set()
    for number, (meaning, _, rows, node) in enumerate(kept):
        if seen.intersection(rows):
            raise InputError(f"{meaning.where}: {meaning.lemma} has one of these synsets twice.")
        seen.update(rows)
        lead = new_row[rows[0]]
        if category[lead] != node:
            category[new_row[rows]] = node
            animacy[new_row[rows]] = wordnet.tree.animacy[node]
        if own_glosses and meaning.gloss:
            gloss[new_row[rows]] = len(senses.labels) + number
    labels = senses.labels.extended(m.gloss for m, *_ in kept) if own_glosses else senses.labels
    senses = replace(senses, category=category, animacy=animacy, gloss=gloss, labels=labels)
    return replace(grown, senses=senses), Placement(
        [meaning for meaning, *_ in kept],
        np.array([entry for _, entry, _, _ in kept], int),
        [new_row[rows].tolist() for _, _, rows, _ in kept],
        np.where(order < len(wordnet.senses), order, -1),
    )


class _Additions:
    """New rows for a wordnet's tables, numbered on from its own."""

    def __init__(self, wordnet: Wordnet, keys: Keys, is_partial: bool) -> None:
        self._wordnet, self._keys, self._is_partial = wordnet, keys, is_partial
        self._entries: dict[tuple[str, int], int] = {}
        self._lemmas: list[Meaning] = []
        self._synset_ids: dict[str, int] = {}
        self._synsets: list[tuple[str, int, Meaning]] = []
        self._senses: dict[tuple[int, int], int] = {}

    def place(self, meaning: Meaning) -> tuple[int, list[int], int]:
        """The meaning's entry, senses and category."""
        entry = self._entry(meaning)
        node = self._category(meaning)
        synsets = [self._synset(name, node, meaning) for name in meaning.synsets or [""]]
        if (lead := synsets[0] - len(self._wordnet.synsets)) >= 0:
            # A line's category is that of its leading synset, and only roughly that of the others.
            self._synsets[lead] = self._synsets[lead][0], node, meaning
        return entry, [self._sense(entry, synset) for synset in synsets], node

    def _category(self, meaning: Meaning) -> int:
        wordnet, tree = self._wordnet, self._wordnet.tree
        if not meaning.category:
            synset = wordnet.find_synset(meaning.synsets[0])
            if synset < 0:
                raise InputError(
                    f"{meaning.where}: synset {meaning.synsets[0]} is not in the model."
                )
            return int(wordnet.synsets.category[synset])
        try:
            return tree.find(meaning.category, meaning.word_class)
        except InputError as error:
            raise InputError(f"{meaning.where}: {error}") from None

    def _entry(self, meaning: Meaning) -> int:
        key = self._keys.exact(meaning.lemma)
        if (entry := self._wordnet.spellings.find(key, meaning.word_class)) >= 0:
            return entry
        if (key, meaning.word_class) not in self._entries:
            self._entries[key, meaning.word_class] = len(self._wordnet.entries) + len(self._lemmas)
            self._lemmas.append(meaning)
        return self._entries[key, meaning.word_class]

    def _synset(self, name: str, node: int, meaning: Meaning) -> int:
        wordnet = self._wordnet
        if name:
            if (found := wordnet.find_synset(name)) >= 0:
                return found
            if not self._is_partial:
                raise InputError(f"{meaning.where}: synset {name} is not in the model's wordnet.")
            name = full_id(wordnet.inventory, name)
            if name in self._synset_ids:
                return self._synset_ids[name]
            self._synset_ids[name] = len(wordnet.synsets) + len(self._synsets)
        self._synsets.append((name, node, meaning))
        return len(wordnet.synsets) + len(self._synsets) - 1

    def _sense(self, entry: int, synset: int) -> int:
        wordnet = self._wordnet
        if entry < len(wordnet.entries) and (found := wordnet.find_sense(entry, synset)) >= 0:
            return found
        return self._senses.setdefault((entry, synset), len(wordnet.senses) + len(self._senses))

    def build(self) -> tuple[Wordnet, Array]:
        """The grown wordnet, and the order in which it lists the old and new senses."""
        wordnet = self._wordnet
        synsets = self._grown_synsets()
        new_entry, new_synset = np.array(list(self._senses), int).reshape(-1, 2).T
        count = len(wordnet.entries) + len(self._lemmas)
        bounds, order = group_by(np.append(wordnet.sense_entry, new_entry), count)
        lemmas = [meaning.lemma for meaning in self._lemmas]
        entries = Entries(
            wordnet.entries.lemmas.extended(lemmas),
            _append(wordnet.entries.word_class, [m.word_class for m in self._lemmas]),
            np.append(wordnet.entries.word, hash_texts(map(self._keys.loosest, lemmas))),
            bounds,
        )
        old, zeros = wordnet.senses, np.zeros(len(new_synset), int)
        senses = Senses(
            _append(old.synset, new_synset)[order],
            _append(old.place, zeros)[order],
            _append(old.category, synsets.category[new_synset])[order],
            _append(old.animacy, synsets.animacy[new_synset])[order],
            _append(old.key, zeros)[order],
            _append(old.gloss, zeros)[order],
            old.labels,
        )
        spellings = wordnet.spellings
        if lemmas:
            spellings = index_spellings(
                [*spellings.texts, *lemmas],
                np.append(spellings.entry, np.arange(len(wordnet.entries), count)),
                entries,
                self._keys,
                spellings.irregular.to_dict(),
            )
        return Wordnet(wordnet.inventory, wordnet.tree, synsets, entries, senses, spellings), order

    def _grown_synsets(self) -> Synsets:
        old, new = self._wordnet.synsets, self._synsets
        nodes = np.array([node for _, node, _ in new], int)
        return replace(
            old,
            ids=old.ids.extended(name for name, _, _ in new),
            index=Index.of(old.index.to_dict() | self._synset_ids)
            if self._synset_ids
            else old.index,
            word_class=_append(old.word_class, [meaning.word_class for _, _, meaning in new]),
            category=_append(old.category, nodes),
            animacy=_append(old.animacy, self._wordnet.tree.animacy[nodes]),
            usage=_append(old.usage, [0] * len(new)),
            glosses=old.glosses.extended(m.gloss or m.lemma for _, _, m in new),
            texts=old.texts.extended([""] * len(new)),
            relation_bounds=_append(old.relation_bounds, [old.relation_bounds[-1]] * len(new)),
        )


def _append(values: Array, more: Array | list[int]) -> Array:
    return np.append(values, np.asarray(more, values.dtype))


def listed_meanings(wordnet: Wordnet, meanings: list[Meaning], keys: Keys) -> list[Meaning]:
    """The meanings, cut down to the lemmas and senses that this wordnet has."""
    listed = []
    for meaning in meanings:
        entry = wordnet.spellings.find(keys.exact(meaning.lemma), meaning.word_class)
        if entry >= 0:
            synsets = [
                s for s in meaning.synsets if wordnet.find_sense(entry, wordnet.find_synset(s)) >= 0
            ]
            if synsets or not meaning.synsets:
                category = "" if synsets else meaning.category
                listed.append(replace(meaning, synsets=tuple(synsets), category=category))
    return listed
