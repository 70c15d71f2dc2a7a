"""A part-of-speech tagger with no tag history: a token's scores are a sum of table rows.

Each form's features are summed once, into one row for each place that it can hold in a window of
five. A few pairs of neighbours add rows of their own.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from padartha import tags
from padartha.analysis.edits import LemmaEdits
from padartha.arrays import Array
from padartha.arrays.hashing import KeyTable, hash_texts, mix
from padartha.arrays.packing import read_weights
from padartha.languages import Language
from padartha.text.words import WORD

REACH = 2
PLACES = 2 * REACH + 1
# Scores are log odds times this.
SCALE = 20
BOUNDARY = "\n"
# The features of a form that pair up with a neighbour's, and their names within that list.
PAIRED = [0, 2]
WHOLE, ENDING = range(2)
# Each pair is an offset and a feature, twice.
_PAIRS = (
    (-1, WHOLE, 0, WHOLE),
    (0, WHOLE, 1, WHOLE),
    (-1, ENDING, 0, WHOLE),
    (0, ENDING, 1, WHOLE),
    (-1, WHOLE, 0, ENDING),
)
_PAIR_SALTS = mix(np.arange(len(_PAIRS)))[:, None]
_AFFIX = 4
_STEPS = np.arange(_AFFIX)[:, None]
_WEIGHTS, _FEATURE_SALTS = mix(mix(_STEPS)) | np.uint64(1), mix(np.arange(7))[:, None]


def form_features(forms: Sequence[str], loose_keys: Iterable[str], kinds: Sequence[int]) -> Array:
    """A row of hashes for each form: itself, its last 1 to 4 letters, its first 2 and 4, its shape.

    The first serves as the form's identity elsewhere.
    """
    keys = [
        key if kind in (WORD, tags.PUNCTUATION) else f"\0{kind}"
        for key, kind in zip(loose_keys, kinds, strict=True)
    ]
    lengths = np.fromiter(map(len, keys), np.intp, len(keys))
    # Gaps as wide as an affix keep a short form's from reaching into its neighbours.
    joined = ("\0" * _AFFIX).join(["", *keys, ""]).encode("utf-32-le", "surrogatepass")
    ends = (lengths + _AFFIX).cumsum()
    places = np.array([ends - 1 - _STEPS, ends - lengths + _STEPS])
    endings, openings = (np.frombuffer(joined, np.uint32).take(places) * _WEIGHTS).cumsum(1)
    shapes = np.array([form[:1].isupper() for form in forms]) + 2 * np.minimum(lengths, 9)
    parts = np.vstack([endings, openings[1::2], shapes.astype(np.uint64)])
    return np.column_stack([hash_texts(keys), mix(parts ^ _FEATURE_SALTS).T])


def pad_sentences(forms: Array, sentence: Array) -> tuple[Array, Array]:
    """The forms with boundaries (form 0) around each sentence, and where each token now is."""
    positions = np.arange(REACH, len(forms) + REACH) + REACH * sentence
    padded = np.zeros(positions[-1] + REACH + 1, forms.dtype)
    padded[positions] = forms
    return padded, positions


def pair_keys(paired: Array, padded: Array, positions: Array) -> Array:
    """One row of keys for each kind of pair. `paired` holds the `PAIRED` features of each form."""
    near = {offset: paired.take(padded.take(positions + offset), 0) for offset in (-1, 0, 1)}
    left = np.array([near[offset][:, column] for offset, column, _, _ in _PAIRS])
    right = np.array([near[offset][:, column] for _, _, offset, column in _PAIRS])
    keys: Array = mix(left ^ _PAIR_SALTS) ^ right
    return keys


@dataclass(frozen=True)
class PosTagger:
    """Each table of rows ends in a row of zeros, which stands for an unknown key."""

    features: KeyTable
    feature_row: Array
    rows: Array  # feature, place in the window, tag
    pairs: KeyTable
    pair_rows: Array
    clear_lead: int  # pairs are not consulted where the best tag leads by this much
    edits: LemmaEdits

    def form_scores(self, features: Array) -> Array:
        rows = self.feature_row.take(self.features.rows(features.T))
        scores: Array = self.rows.take(rows, 0).sum(0, dtype=np.int16)
        return scores

    def tag(
        self, scores: Array, paired: Array, padded: Array, positions: Array
    ) -> tuple[Array, Array]:
        """The tags at these positions and all tags' scores, from `form_scores` and `PAIRED`."""
        by_place = scores.reshape(-1, len(tags.TAGS))
        rows = padded * PLACES
        total = by_place.take(rows.take(positions - REACH), 0)
        for place in range(1, PLACES):
            total += by_place.take(rows.take(positions + (place - REACH)) + place, 0)
        # Tag by tag, the reductions below run over whole rows.
        by_tag = np.ascontiguousarray(total.T)
        best = _argmax(by_tag)
        contested = ((by_tag > by_tag.max(0) - self.clear_lead).sum(0, np.int8) > 1).nonzero()[0]
        if len(contested):
            found = self.pairs.rows(pair_keys(paired, padded, positions.take(contested)))
            extra = self.pair_rows.take(found, 0).sum(0, dtype=np.int16)
            total[contested] = extra = extra + total.take(contested, 0)
            best[contested] = extra.argmax(1)
        return best, total


def _argmax(by_tag: Array) -> Array:
    ranks = np.arange(len(by_tag), dtype=np.int8)[:, None]
    best: Array = ((by_tag == by_tag.max(0)) * ranks).max(0)
    return best


@cache
def shipped_tagger(language: Language) -> PosTagger | None:
    path = language.file("tagger.npz")
    return read_weights(PosTagger, path) if path.exists() else None
