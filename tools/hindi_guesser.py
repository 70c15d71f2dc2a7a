"""Learn to guess the category of a word that the wordnet lacks, and measure it on hidden words.

python tools/hindi_guesser.py

The examples are known words in raw text, under the categories that `context` gives them.
"""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import log_softmax

import padartha
from corpora import hindi_model, hindi_treebank, raw_sources, training_text
from devset import marked_sentences
from padartha import tags
from padartha.analysis.batch import Batch
from padartha.arrays import Array
from padartha.arrays.hashing import hash_texts, mix
from padartha.arrays.packing import write_weights
from padartha.marked import find_marks
from padartha.methods.context import guessing
from padartha.methods.context.features import Surroundings
from padartha.methods.context.tables import ContextTables
from padartha.methods.decision import deepest_level
from padartha.tagger import Tagger
from padartha.text.passages import cut_text, group_sentences
from padartha.wordnet.categories import CategoryTree

PER_WORD = 6
MIN_CLASS_SHARE = 0.006
FICTION_CHARACTERS = 8_000_000
PERSON, MYTHICAL = "20", "173"
# A name that the wordnet lists under anything else is a namesake of a common word.
NAMED = ("20", "173", "3", "34", "149", "51", "66")
# Only people take these; a name that often has one after it is a person's.
AFTER_PEOPLE = hash_texts(["ने", "जी", "साहब", "बाबू"])


@dataclass
class Sample:
    dense: Array
    hashed: Array
    word: Array
    node: Array


def is_hidden(word: Array) -> Array:
    """A fifth of all lemmas, never trained on."""
    return mix(word) >> np.uint64(40) < 2**24 // 5


def named_categories(tree: CategoryTree) -> Array:
    return np.isin(tree.paths, [tree.index[node] for node in NAMED]).any(1)


def people(batches: list[Batch]) -> Array:
    """The wordnet has few personal names, so they are found by the words that follow them."""
    names, signs = [], []
    for batch in batches:
        is_name = np.append(batch.tag == tags.PROPN, False)
        last = is_name[:-1] & ~is_name[1:]
        sign = np.append(np.isin(batch.surface[1:], AFTER_PEOPLE), False) & last
        sign[:-1] |= sign[1:] & is_name[:-2]
        names.append(batch.word[is_name[:-1]])
        signs.append(sign[is_name[:-1]])
    words, inverse, counts = np.unique(
        np.concatenate(names), return_inverse=True, return_counts=True
    )
    marked = np.bincount(inverse, np.concatenate(signs))
    return words[(marked >= 2) & (marked >= 0.15 * counts)]


def collect(tagger: Tagger) -> Sample:
    tree, words = tagger.model.wordnet.tree, tagger.model.part(ContextTables, "context").words
    texts = [training_text(source)[:FICTION_CHARACTERS] for source in raw_sources("hi")]
    texts.append("\n".join(sentence.text for sentence in hindi_treebank("Training")))
    labelled = [tagger.label(cut) for text in texts for cut in cut_text([text], wrapped=False)]
    persons, person = people([labels.batch for labels in labelled]), tree.index[PERSON]
    is_named = named_categories(tree)
    seen: Counter[tuple[int, int]] = Counter()
    parts = []
    for row in np.random.default_rng(0).permutation(len(labelled)):
        labels, batch = labelled[row], labelled[row].batch
        around = Surroundings(batch, words)
        sure = (batch.entry >= 0) & (labels.category_confidence >= 700)
        node = np.where(sure, labels.category, -1)
        is_name = batch.tag == tags.PROPN
        node[is_name & (node == tree.index[MYTHICAL])] = person
        node[is_name & ~is_named[node]] = -1
        node[is_name & (node < 0) & np.isin(batch.word, persons)] = person
        chosen = []
        for token in ((node >= 0) & (batch.tag <= tags.PROPN)).nonzero()[0].tolist():
            seen[key := (int(batch.word[token]), int(batch.tag[token]))] += 1
            if seen[key] <= PER_WORD:
                chosen.append(token)
        dense, hashed = guessing.guess_features(around, around.place_of(np.array(chosen, int)))
        parts.append((dense, hashed.T, batch.word[chosen], node[chosen]))
    return Sample(*map(np.concatenate, zip(*parts, strict=True)))


def coarsened(nodes: Array, tree: CategoryTree) -> Array:
    """Rare categories give way to their parents."""
    nodes = nodes.copy()
    for level in range(tree.paths.shape[1] - 1, 0, -1):
        rare = (np.bincount(nodes)[nodes] < MIN_CLASS_SHARE * len(nodes)) & (
            tree.levels[nodes] == level
        )
        nodes[rare] = tree.paths[nodes[rare], level - 1]
    return nodes


def fit(sample: Sample, tree: CategoryTree) -> guessing.Guesser:
    shown = ~is_hidden(sample.word)
    nodes, classes = np.unique(coarsened(sample.node[shown], tree), return_inverse=True)
    dense, hashed = sample.dense[shown] / 64, sample.hashed[shown]
    # Many unknown words are too rare to have a vector.
    dense[np.random.default_rng(0).random(len(dense)) < 0.3, : dense.shape[1] // 2] = 0
    bounds = np.arange(0, hashed.size + 1, hashed.shape[1])
    shape = (len(hashed), 1 << guessing.HASH_BITS)
    design = sparse.csr_array((np.ones(hashed.size, np.float32), hashed.ravel(), bounds), shape)
    width, rows = dense.shape[1], np.arange(len(classes))

    def loss(flat: Array) -> tuple[float, Array]:
        weights = flat.reshape(-1, len(nodes)).astype(np.float32)
        logs = log_softmax(dense @ weights[:width] + design @ weights[width:], 1)
        errors = np.exp(logs)
        errors[rows, classes] -= 1
        penalty = np.where(np.arange(len(weights)) < width, 60, 6)[:, None]
        gradient = np.vstack([dense.T @ errors, design.T @ errors]) + penalty * weights
        return (penalty * weights**2).sum() / 2 - logs[rows, classes].sum(
            dtype=float
        ), gradient.ravel()

    start = np.zeros((width + shape[1]) * len(nodes))
    weights = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 120}).x
    parts = np.split(weights.reshape(-1, len(nodes)), [width])
    scales = [np.abs(part).max() / 127 for part in parts]
    whole = [
        np.rint(part / scale).astype(np.int8) for part, scale in zip(parts, scales, strict=True)
    ]
    return guessing.Guesser(
        nodes,
        *guessing.ancestor_tables(nodes, tree),
        *(whole[0], scales[0] / 64, whole[1], scales[1]),
        person=tree.index[PERSON],
        is_named=named_categories(tree),
        settled=np.zeros(0, int),
    )


def measure(tagger: Tagger, guesser: guessing.Guesser) -> dict[str, float]:
    """Guess the development set's marked nouns whose lemmas were hidden from training."""
    wordnet, words = tagger.model.wordnet, tagger.model.part(ContextTables, "context").words
    counts: Counter[str] = Counter()
    for batch in map(tagger.analyser, group_sentences(marked_sentences(tagger.analyser, "report"))):
        marks, around = find_marks(batch), Surroundings(batch, words)
        hidden = is_hidden(batch.word[marks.token]) & (batch.tag[marks.token] == tags.NOUN)
        tokens, word = np.unique(marks.token[hidden], return_inverse=True)
        probabilities = guesser.probabilities(
            *guessing.guess_features(around, around.place_of(tokens))
        )
        node, levels = guesser.best_paths(probabilities)
        level = deepest_level(levels, guessing.MIN_PROBABILITY)
        gold = wordnet.tree.paths[wordnet.synsets.category[marks.synset[hidden]]]
        right = np.bincount(word, (gold == wordnet.tree.paths[node, level][word, None]).any(1)) > 0
        counts.update(
            nouns=len(tokens), guessed=int((level > 0).sum()), right=int(right[level > 0].sum())
        )
        counts.update(deeper=int((level > 1).sum()), deeper_right=int(right[level > 1].sum()))
    return dict(counts)


if __name__ == "__main__":
    hindi = padartha.load(hindi_model().with_parts(guesser=None))
    learned = fit(collect(hindi), hindi.model.wordnet.tree)
    write_weights(learned, hindi.model.language.file("guesser.npz"))
    print(measure(hindi, learned))
