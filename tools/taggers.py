"""Learning and scoring a language's part-of-speech tagger and lemma edits."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
from scipy import sparse
from scipy.cluster.vq import kmeans2

from corpora import raw_sources, training_text
from padartha import tags
from padartha.analysis.analyser import Analyser
from padartha.analysis.lemmas import Lemmatiser
from padartha.arrays.packing import write_weights
from padartha.languages import Language
from padartha.learning.pos_training import train_tagger
from padartha.learning.vectors import count_neighbours, reduce_counts
from padartha.text.keys import keys_for
from padartha.text.passages import GivenSentence, cut_text, group_sentences
from padartha.wordnet.tables import Wordnet

CLUSTER_COUNTS = (60, 400)
MIN_CLUSTERED = 3
NEIGHBOURS = 1000
OTHER = tags.PROPN + 1


def raw_forms(language: Language, wordnet: Wordnet) -> tuple[list[str], np.ndarray, np.ndarray]:
    """The distinct exact keys of the raw text; each token's key and sentence."""
    analyser, exact = Analyser(language, wordnet), keys_for(language).exact
    numbers: dict[str, int] = {}
    tokens, sentences = [], []
    for source in raw_sources(language.code):
        for batch in map(analyser, cut_text([training_text(source)], wrapped=False)):
            forms, inverse = np.unique(batch.form, return_inverse=True)
            keys = (exact(batch.vocabulary.form_text[form]) for form in forms)
            tokens.append(np.array([numbers.setdefault(k, len(numbers)) for k in keys])[inverse])
            sentences.append(batch.sentence)
    return list(numbers), np.concatenate(tokens), np.concatenate(sentences)


def form_hints(language: Language, wordnet: Wordnet, extra: Iterable[str]) -> dict[str, list[str]]:
    """For each form: how the wordnet can read it, and its clusters by neighbours in raw text."""
    keys, tokens, sentence = raw_forms(language, wordnet)
    loose = keys_for(language).loose
    spellings = {loose(key): key for key in reversed([*keys, *extra])}
    numbers = {word: number for number, word in enumerate(spellings)}
    tokens = np.array([numbers[loose(key)] for key in keys])[tokens]
    counts = np.bincount(tokens, minlength=len(numbers))
    common, clustered = np.argsort(-counts, kind="stable")[:NEIGHBOURS], counts >= MIN_CLUSTERED
    tables = [count_neighbours(tokens, sentence, {d: 1.0}, len(numbers)) for d in (1, 2)]
    sides = [side.tocsr()[clustered][:, common] for table in tables for side in (table, table.T)]
    vectors = reduce_counts(sparse.hstack(sides).tocsr(), 50)
    clusters = np.full((len(numbers), len(CLUSTER_COUNTS)), -1)
    for column, count in enumerate(CLUSTER_COUNTS):
        clusters[clustered, column] = kmeans2(vectors, count, 20, minit="points", seed=0)[1]

    lemmatiser, hints = Lemmatiser(language, wordnet, None), {}
    for (word, key), cluster in zip(spellings.items(), clusters.tolist(), strict=True):
        readings = lemmatiser.readings(key) if key.isprintable() else []
        classes = "".join(sorted({f"{r.tag}{loose(r.lemma) == word:d}" for r in readings}))
        nouns = [wordnet.senses_of(r.entry)[0] for r in readings if r.tag == tags.NOUN]
        category = str(wordnet.senses.category[nouns[0]]) if nouns else "?"
        if readings or cluster[0] >= 0:
            hints[word] = [classes or "?", category, *(str(c) if c >= 0 else "?" for c in cluster)]
    return hints


def score(analyser: Analyser, sentences: list[GivenSentence]) -> dict[str, float]:
    """Accuracy on six coarse tags, and on the lemmas of nouns, verbs and adjectives."""
    loosest = analyser.grammar.lemmatiser.keys.loosest
    counts: Counter[str] = Counter()
    gold = (triple for sentence in sentences for triple in sentence.triples())
    for batch in map(analyser, group_sentences(GivenSentence(s.words) for s in sentences)):
        for token, (_, lemma, tag) in zip(range(len(batch)), gold, strict=False):
            expected = tags.TAG_INDEX[tag or "X"]
            counts["tokens"] += 1
            counts["tags"] += min(expected, OTHER) == min(int(batch.tag[token]), OTHER)
            if lemma and expected in (tags.NOUN, tags.VERB, tags.ADJ):
                counts["lemmatised"] += 1
                counts["lemmas"] += loosest(lemma) == loosest(batch.lemma(token))
    return {
        "tags": 100 * counts["tags"] / counts["tokens"],
        "lemmas": 100 * counts["lemmas"] / counts["lemmatised"],
    }


def learn(language: Language, wordnet: Wordnet, training: list[GivenSentence]) -> Analyser:
    """Write the language's `tagger.npz`, and return an analyser that uses it."""
    seen = {keys_for(language).exact(word) for sentence in training for word in sentence.words}
    tagger = train_tagger(training, language, form_hints(language, wordnet, sorted(seen)))
    write_weights(tagger, language.file("tagger.npz"))
    return Analyser(language, wordnet, tagger=tagger)
