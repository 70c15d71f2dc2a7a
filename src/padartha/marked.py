"""Sense-marked text, matched with a wordnet: what training and evaluation start from."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from padartha.analysis.analyser import Analyser
from padartha.analysis.batch import Batch, Candidates
from padartha.arrays import Array
from padartha.formats import NO_SENSE
from padartha.text.passages import GivenSentence, GivenWords, group_sentences


@dataclass(frozen=True)
class Marks:
    """A batch's marked words. A word has a row for each of its marked synsets."""

    token: Array
    synset: Array  # -1 if the wordnet lacks it
    entry: Array  # of the word's reading that has the synset, or -1
    sense: Array


def _marked_names(batch: Batch) -> Iterator[tuple[int, tuple[str, ...]]]:
    given = batch.passage.column("senses", ()) if isinstance(batch.passage, GivenWords) else []
    return ((token, names) for token, names in enumerate(given) if names and NO_SENSE not in names)


def count_marked(batch: Batch) -> int:
    return sum(1 for _ in _marked_names(batch))


def find_marks(batch: Batch) -> Marks:
    """A mark outweighs the analyser: if its entry lacks the synset, other readings are tried."""
    grammar = batch.vocabulary.grammar
    wordnet, lemmatiser = grammar.wordnet, grammar.lemmatiser
    rows, entries = [], batch.entry.tolist()
    for token, names in _marked_names(batch):
        entry = entries[token]
        synsets = list(dict.fromkeys(map(wordnet.find_synset, names)))
        senses = [wordnet.find_sense(entry, synset) if entry >= 0 else -1 for synset in synsets]
        if max(senses) < 0 <= max(synsets):
            for reading in lemmatiser.readings(batch.vocabulary.key(batch.form[token])):
                entry = reading.entry
                if max(senses := [wordnet.find_sense(entry, synset) for synset in synsets]) >= 0:
                    break
        rows += [
            (token, s, entry if max(senses) >= 0 else -1, n)
            for s, n in zip(synsets, senses, strict=True)
        ]
    return Marks(*np.array(rows, int).reshape(-1, 4).T)


@dataclass(frozen=True)
class Examples:
    """Marked words to learn from. `share` spreads each word's weight over its right candidates."""

    batch: Batch
    candidates: Candidates
    share: Array
    weight: float = 1.0  # in the counts of senses

    @classmethod
    def of(cls, batch: Batch, token: Array, sense: Array) -> Examples:
        """From a row for each right sense of each word."""
        wordnet = batch.vocabulary.grammar.wordnet
        tokens, first, word = np.unique(token, return_index=True, return_inverse=True)
        candidates = Candidates.of(wordnet, tokens, wordnet.sense_entry[sense[first]])
        share = np.zeros(len(candidates.sense))
        share[candidates.find(word, sense)] = 1
        return cls(batch, candidates, candidates.rows.normalise(share))


def marked_examples(analyser: Analyser, sentences: Iterable[GivenSentence]) -> Iterator[Examples]:
    return examples_in(map(analyser, group_sentences(sentences)))


def examples_in(batches: Iterable[Batch]) -> Iterator[Examples]:
    for batch in batches:
        marks = find_marks(batch)
        usable = (marks.sense >= 0) & batch.is_content[marks.token]
        if usable.any():
            yield Examples.of(batch, marks.token[usable], marks.sense[usable])


def without_marks(sentence: GivenSentence, keep_lemmas: bool = True) -> GivenSentence:
    if keep_lemmas:
        return replace(sentence, senses=None, keeps_senses=False)
    return replace(sentence, lemmas=None, tags=None, senses=None, keeps_senses=False)
