"""Building the tables that lead from a written lemma to its entry."""

from collections.abc import Mapping, Sequence

import numpy as np

from padartha import tags
from padartha.arrays import Array
from padartha.arrays.hashing import KeyTable, hash_texts, mix
from padartha.arrays.strings import Index, Strings
from padartha.text.keys import Keys
from padartha.wordnet.tables import Entries, Spellings

MAX_PHRASE = 6


def index_spellings(
    texts: Sequence[str],
    entry: Array,
    entries: Entries,
    keys: Keys,
    irregular: Mapping[str, int],
) -> Spellings:
    exact_keys = [keys.exact(text) for text in texts]
    loose_keys = [keys.loose(key) for key in exact_keys]
    classes = entries.word_class[entry].tolist()
    # Where spellings share a key, the entry with the most senses is the likeliest.
    order = np.argsort(-entries.sense_counts[entry], kind="stable").tolist()
    rows: dict[tuple[int, ...], int] = {}
    indexes = []
    for tier in (exact_keys, loose_keys):
        found: dict[str, list[int]] = {}
        for spelling in reversed(order):
            found.setdefault(tier[spelling], [-1] * 4)[classes[spelling]] = spelling
        indexes.append(
            Index.of({k: rows.setdefault(tuple(v), len(rows)) for k, v in found.items()})
        )
    phrases = {loose_keys[s]: entry[s] for s in reversed(order) if " " in loose_keys[s]}
    return Spellings(
        Strings.of(texts),
        entry.astype(np.int32),
        indexes[0],
        indexes[1],
        np.array(list(rows), np.int32).reshape(-1, len(tags.WORD_CLASSES)),
        Index.of(irregular),
        *_index_phrases(phrases),
    )


def _index_phrases(phrases: Mapping[str, int]) -> tuple[KeyTable, Array]:
    split = [
        (words, e) for key, e in phrases.items() if 1 < len(words := key.split()) <= MAX_PHRASE
    ]
    lengths = np.array([len(words) for words, _ in split], int)
    openings, whole = [], np.zeros(len(split), np.uint64)
    for position in range(MAX_PHRASE):
        longer = lengths > position
        word = hash_texts(words[position] for words, _ in split if len(words) > position)
        whole[longer] = mix(whole[longer]) ^ word if position else word
        openings.append(whole[longer])
    table = KeyTable.of(np.concatenate(openings))
    completes = np.full(len(table), -1, np.int32)
    completes[table.rows(whole)] = [entry for _, entry in split]
    return table, completes
