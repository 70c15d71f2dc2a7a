"""The marked words of a corpus, and a system's answers for them, as aligned arrays."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from typing import Self

import numpy as np

from padartha import tags
from padartha.arrays import Array
from padartha.arrays.ragged import Rows
from padartha.errors import InputError
from padartha.labels import NO_CONFIDENCE, PRECISION, Labels
from padartha.marked import find_marks, without_marks
from padartha.tagger import Tagger
from padartha.text.passages import GivenSentence, group_sentences
from padartha.wordnet.tables import Wordnet


@dataclass(frozen=True)
class _Columns:
    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        return cls(
            *(np.concatenate([getattr(part, f.name) for part in parts]) for f in fields(cls))
        )


@dataclass(frozen=True)
class Gold(_Columns):
    """`synsets` lists each word's right synsets in turn; the other columns have a row per word."""

    token: Array  # counted through the whole corpus
    sentence: Array
    word_class: Array
    polysemous: Array  # its lemma has several synsets, and a right one is among them
    sizes: Array
    synsets: Array

    @property
    def rows(self) -> Rows:
        return Rows.of(self.sizes)


@dataclass(frozen=True)
class Answers(_Columns):
    synset: Array  # -1 for none, -2 for one that the wordnet lacks
    category: Array  # -1 for none
    is_leaf: Array  # false where the category is an ancestor that was backed off to, or a guess
    confidence: Array  # NaN for none
    level_confidence: Array

    def take(self, rows: Array) -> Answers:
        return Answers(*(getattr(self, field.name)[rows] for field in fields(self)))


def read_gold(tagger: Tagger, sentences: Iterable[GivenSentence]) -> Gold:
    wordnet = tagger.model.wordnet
    synset_counts = np.bincount(wordnet.sense_entry, wordnet.synsets.has_id[wordnet.senses.synset])
    parts, tokens, sentence_count = [], 0, 0
    for batch in map(tagger.analyser, group_sentences(sentences)):
        marks = find_marks(batch)
        token, first, sizes = np.unique(marks.token, return_index=True, return_counts=True)
        synset, entry, tag = marks.synset[first], marks.entry[first], batch.tag[token]
        word_class = np.where(
            synset >= 0, wordnet.synsets.word_class[synset], tag * (tag != tags.PROPN)
        )
        polysemous = (entry >= 0) & (synset_counts[entry] > 1)
        parts.append(
            Gold(
                token + tokens,
                batch.sentence[token] + sentence_count,
                word_class,
                polysemous,
                sizes,
                marks.synset,
            )
        )
        tokens += len(batch)
        sentence_count += len(batch.sentence_bounds) - 1
    if not any(len(part.token) for part in parts):
        raise InputError(
            "The corpus has no marked senses. In CoNLL-U, a Sense= with a SenseConf= is a "
            "tagger's label and is not gold. SemEval XML needs its key file: see --keys."
        )
    gold = Gold.joined(parts)
    if gold.synsets.max() < 0:
        raise InputError(
            f"None of the corpus's senses is in the wordnet of {tagger.model.name}. "
            "Choose another --model."
        )
    return gold


def tagger_answers(
    tagger: Tagger, sentences: Iterable[GivenSentence], gold: Gold, given: bool
) -> Answers:
    """With `given`, the corpus's lemmas and parts of speech are used."""
    parts, first = [], 0
    for labels in map(tagger.label, group_sentences(without_marks(s, given) for s in sentences)):
        start, stop = gold.token.searchsorted([first, first + len(labels)])
        parts.append(_answers(labels).take(gold.token[start:stop] - first))
        first += len(labels)
    return Answers.joined(parts)


def _answers(labels: Labels) -> Answers:
    wordnet, decision = labels.labeller.wordnet, labels.decision
    has_sense = labels.label < labels.labeller.first_category
    synset = wordnet.senses.synset[labels.label * has_sense]
    has_sense &= wordnet.synsets.has_id[synset]
    is_leaf = np.zeros(len(labels), bool)
    is_leaf[decision.candidates.token] = decision.category == wordnet.senses.category[decision.best]
    is_leaf &= labels.basis != tags.GUESS
    confidence = np.where(labels.confidence == NO_CONFIDENCE, np.nan, labels.confidence / PRECISION)
    return Answers(
        np.where(has_sense, synset, -1),
        labels.category,
        is_leaf,
        confidence,
        labels.level_confidence,
    )


def named_answers(wordnet: Wordnet, names: Sequence[str | None]) -> Answers:
    """Another system's answers, as a sense id or key for each marked word."""
    synset = np.array(
        [-1 if not n else s if (s := wordnet.find_synset(n)) >= 0 else -2 for n in names]
    )
    category = np.where(synset >= 0, wordnet.synsets.category[np.maximum(synset, 0)], -1)
    unknown = np.full((len(synset), wordnet.tree.paths.shape[1]), np.nan)
    return Answers(synset, category, category >= 0, unknown[:, 0], unknown)
