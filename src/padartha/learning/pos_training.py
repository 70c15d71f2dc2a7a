"""Learning a part-of-speech tagger and its lemma edits from a treebank."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy import sparse

from padartha import tags
from padartha.analysis import pos
from padartha.analysis.edits import learn_edits
from padartha.arrays import Array
from padartha.arrays.hashing import KeyTable, hash_texts
from padartha.languages import Language
from padartha.text.keys import keys_for
from padartha.text.passages import GivenSentence
from padartha.text.words import WORD, WordSplitter

_EPOCHS = 8
_BATCH = 1024
_RATE = 0.12
_FORM_DROPOUT = 0.25
_CLEAR_LEAD = 3.0
# Weights that stay below this in every tag are dropped, to keep the file small.
_NEGLIGIBLE = 0.12


def train_tagger(
    sentences: Sequence[GivenSentence], language: Language, hints: Mapping[str, Sequence[str]]
) -> pos.PosTagger:
    """`hints` gives extra features by loose key, such as a word's classes in a wordnet.

    They are folded into the weights of each hinted form, so tagging needs none of their sources.
    """
    keys, kind_of = keys_for(language), WordSplitter(language, bool).kind
    triples = [triple for sentence in sentences for triple in sentence.triples()]
    numbers = {pos.BOUNDARY: 0}
    forms = np.array([numbers.setdefault(word, len(numbers)) for word, _, _ in triples])
    gold = np.array([tags.TAG_INDEX.get(tag or "", -1) for _, _, tag in triples])
    kinds = [kind_of(text) for text in numbers]
    loose = [
        keys.loose(keys.exact(t) if k == WORD else t) for t, k in zip(numbers, kinds, strict=True)
    ]
    own = pos.form_features(list(numbers), loose, kinds)
    width = len(next(iter(hints.values()), ()))

    def hint_keys(words: Sequence[str]) -> Array:
        named = (
            f"\0{n}{hint}" for w in words for n, hint in enumerate(hints.get(w, ["?"] * width))
        )
        return hash_texts(named).reshape(len(words), width)

    features = np.hstack([own, hint_keys(loose)])
    table = KeyTable.of(np.append(features, hint_keys(list(hints))))
    owner = np.arange(len(sentences)).repeat([len(sentence.words) for sentence in sentences])
    padded, positions = pos.pad_sentences(forms, owner)
    learned = (gold >= 0) & (np.array(kinds)[forms] == WORD)
    positions, gold = positions[learned], gold[learned]
    pair_keys = pos.pair_keys(own[:, pos.PAIRED], padded, positions).T
    seen, counts = np.unique(pair_keys, return_counts=True)
    pairs = KeyTable.of(seen[counts > 1])

    window = padded[positions[:, None] + np.arange(-pos.REACH, pos.REACH + 1)]
    rarity = _FORM_DROPOUT * 8 / (7 + np.bincount(padded)) ** 0.75
    weights, pair_weights = _fit(
        table.rows(features), window, pairs.rows(pair_keys), gold, rarity, len(table), len(pairs)
    )

    # A form that has no hints must not need the weights of "no hints" added at tagging time.
    unhinted = weights[table.rows(hint_keys([""]))[0]].sum(0)
    shapes = np.unique(table.rows(own[:, -1]))
    weights[shapes] += unhinted
    hinted = hash_texts(hints)
    final = KeyTable.of(np.append(own, hinted))
    rows = weights[table.rows(final.keys)]
    rows[np.abs(rows).max(2) < _NEGLIGIBLE] = 0
    folded = final.rows(hinted)
    for column in table.rows(hint_keys(list(hints))).T:
        rows[folded] += weights[column]
    rows[folded] -= unhinted
    quantised = np.vstack(
        [_quantise(rows).reshape(len(rows), -1), np.zeros((1, rows[0].size), np.int8)]
    )
    unique, row_of = np.unique(quantised, axis=0, return_inverse=True)
    useful = np.abs(pair_weights[:-1]).max(1) >= _NEGLIGIBLE
    lemmas = [
        (w, tags.TAG_INDEX[t], lemma)
        for w, lemma, t in triples
        if lemma and t and kind_of(w) == WORD
    ]
    return pos.PosTagger(
        final,
        row_of.astype(np.int32).ravel(),
        unique.reshape(-1, pos.PLACES, len(tags.TAGS)),
        KeyTable.of(pairs.keys[useful]),
        _quantise(pair_weights[np.append(useful, True)]),
        int(_CLEAR_LEAD * pos.SCALE),
        learn_edits(lemmas, keys),
    )


def _quantise(weights: Array) -> Array:
    quantised: Array = np.clip(np.rint(weights * pos.SCALE), -127, 127).astype(np.int8)
    return quantised


def _fit(
    features: Array,
    window: Array,
    pairs: Array,
    gold: Array,
    dropout: Array,
    rows: int,
    pair_rows: int,
) -> tuple[Array, Array]:
    """Softmax regression by Adagrad. Rare forms are often hidden, so that endings learn too."""
    random = np.random.default_rng(0)
    first_pair = (rows + 1) * pos.PLACES
    weights = np.zeros((first_pair + pair_rows + 1, len(tags.TAGS)), np.float32)
    squares = np.full(len(weights), 0.05, np.float32)
    places = np.arange(pos.PLACES)[:, None]
    for _ in range(_EPOCHS):
        for chosen in np.array_split(random.permutation(len(gold)), len(gold) // _BATCH + 1):
            forms = window[chosen]
            active = features[forms] * pos.PLACES + places
            present = np.ones(active.shape, np.float32)
            present[:, :, pos.WHOLE] = shown = random.random(forms.shape) > dropout[forms]
            pair_present = (pairs[chosen] >= 0) & shown[:, [pos.REACH]]
            columns = np.hstack([active.reshape(len(forms), -1), pairs[chosen] + first_pair])
            values = np.hstack([present.reshape(len(forms), -1), pair_present])
            used, compact = np.unique(columns, return_inverse=True)
            bounds = np.arange(0, columns.size + 1, columns.shape[1])
            design = sparse.csr_array((values.ravel(), compact.ravel(), bounds))
            scores = design @ weights[used]
            errors = np.exp(scores - scores.max(1, keepdims=True))
            errors /= errors.sum(1, keepdims=True)
            errors[np.arange(len(forms)), gold[chosen]] -= 1
            gradient = design.T @ errors
            squares[used] += np.square(gradient).max(1)
            weights[used] -= _RATE * gradient / np.sqrt(squares[used])[:, None]
    return weights[:first_pair].reshape(rows + 1, pos.PLACES, -1), weights[first_pair:]
