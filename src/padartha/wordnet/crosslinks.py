"""Weighted links between the words of aligned synsets: given by a user, or inferred."""

import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from padartha.arrays import Array
from padartha.arrays.ragged import gather_rows
from padartha.errors import InputError
from padartha.files import PathLike, read_lines
from padartha.text.keys import Keys
from padartha.wordnet.tables import Wordnet

# For pairs of entries, how strongly they go together in parallel text, from 0 to 1.
Together = Callable[[Array, Array], Array]

_COGNATE_WEIGHT = 12
_SHARED_WEIGHT = 2
_PARALLEL_WEIGHT = 40
# Unicode lays the Indian scripts out alike, so one subtraction moves any of them to Devanagari.
_TO_DEVANAGARI = {code: 0x900 + code % 0x80 for code in range(0x980, 0xD80)}
_BLURRED = str.maketrans("ीूईऊवषशणळँ", "िुइउबससनलं", "़्")


@dataclass(frozen=True)
class CrossLinks:
    """From each sense of one wordnet to the senses of the same synset in another.

    The weights of a sense's links sum to 1.
    """

    own: Array  # ascending
    other: Array
    weight: Array
    is_given: Array


def aligned_synsets(own: Wordnet, other: Wordnet) -> Array:
    """Each synset's row in the other wordnet, or -1."""
    rows = {name: row for row, name in enumerate(other.synsets.ids) if name}
    return np.array([rows.get(name, -1) for name in own.synsets.ids], int)


def _letter_pairs(lemmas: Iterable[str]) -> list[frozenset[str]]:
    def pairs(lemma: str) -> frozenset[str]:
        letters = (
            unicodedata.normalize("NFD", lemma.lower())
            .translate(_TO_DEVANAGARI)
            .translate(_BLURRED)
        )
        letters = " " + "".join(c for c in letters if not "\u0300" <= c <= "\u036f")
        return frozenset(map(str.__add__, letters[:-1], letters[1:], strict=True))

    return list(map(pairs, lemmas))


def shared_synsets(own_entry: Array, other_entry: Array) -> Array:
    """For each link, how many links join the same two entries."""
    pairs = own_entry * (other_entry.max(initial=0) + 1) + other_entry
    _, pair, counts = np.unique(pairs, return_inverse=True, return_counts=True)
    return np.asarray(counts[pair])


def infer_links(
    own: Wordnet,
    other: Wordnet,
    given: Iterable[tuple[int, int, float]] = (),
    together: Together | None = None,
) -> CrossLinks:
    """A link is stronger for a leading member, a cognate, a word that shares other synsets with
    this one, and a translation in parallel text.

    `given` lists (own sense, other sense, weight), and replaces what is inferred for those senses.
    """
    counterpart = aligned_synsets(own, other)[own.senses.synset]
    senses = (counterpart >= 0).nonzero()[0]
    bounds, members = other.membership
    rows, items = gather_rows(bounds, counterpart[senses])
    source, target = senses[rows.owner], members[items]
    own_entry, other_entry = own.sense_entry[source], other.sense_entry[target]

    mine, theirs = _letter_pairs(own.entries.lemmas), _letter_pairs(other.entries.lemmas)
    likeness = np.array(
        [
            2 * len(mine[a] & theirs[b]) / (len(mine[a]) + len(theirs[b]) or 1)
            for a, b in zip(own_entry.tolist(), other_entry.tolist(), strict=True)
        ]
    )
    weight = 1 / (1 + other.senses.place[target].astype(float)) + _COGNATE_WEIGHT * likeness**3
    weight += _SHARED_WEIGHT * (shared_synsets(own_entry, other_entry) - 1)
    if together is not None:
        weight += _PARALLEL_WEIGHT * together(own_entry, other_entry)
    is_given = np.zeros(len(source), bool)
    if listed := {(a, b): w for a, b, w in given}:
        is_given = np.isin(source, [a for a, _ in listed])
        weight[is_given] = [
            listed.get(pair, 0)
            for pair in zip(source[is_given].tolist(), target[is_given].tolist(), strict=True)
        ]
    kept = weight > 0
    return CrossLinks(source[kept], target[kept], rows.normalise(weight)[kept], is_given[kept])


def read_links(
    path: PathLike, own: Wordnet, other: Wordnet, keys: tuple[Keys, Keys]
) -> list[tuple[int, int, float]]:
    """Lines of synset, the target's word, the source's word and, optionally, a weight."""
    links = []
    for number, line in enumerate(read_lines(path), 1):
        cells = [cell.strip() for cell in line.strip().split("\t")]
        if not cells[0] or cells[0].startswith("#") or cells[0].lower() in ("synset", "sense"):
            continue
        try:
            name, own_word, other_word, *rest = cells
            weight = float(rest[0]) if rest and rest[0] else 1.0
            if not 0 < weight < np.inf:
                raise ValueError
        except ValueError:
            raise InputError(
                f"{path}, line {number}: expected a synset, the target's word, the source's word "
                "and an optional weight above 0, with tabs between."
            ) from None
        pair = []
        for wordnet, word, spelling in ((own, own_word, keys[0]), (other, other_word, keys[1])):
            synset = wordnet.find_synset(name)
            entry = wordnet.spellings.find(spelling.exact(word), wordnet.synsets.word_class[synset])
            if min(synset, entry) < 0 or (sense := wordnet.find_sense(entry, synset)) < 0:
                raise InputError(f'{path}, line {number}: "{word}" is not a word of synset {name}.')
            pair.append(sense)
        links.append((pair[0], pair[1], weight))
    return links
