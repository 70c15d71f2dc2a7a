"""Turning a passage into a batch: tokens, sentences, parts of speech and entries."""

import threading

import numpy as np

from padartha import tags
from padartha.analysis import pos
from padartha.analysis.batch import Batch, Homographs
from padartha.analysis.vocabulary import UNDECIDED, Grammar, Vocabulary
from padartha.arrays import Array
from padartha.arrays.ragged import gather_rows
from padartha.languages import Language
from padartha.text.passages import GivenWords, Passage, RawText
from padartha.text.sentences import find_starts, unify_line_ends
from padartha.wordnet.tables import Wordnet

# Forms, their offsets, and which of them start a sentence and a paragraph.
_Tokens = tuple[Array, Array, Array, Array]


class Analyser:
    """Thread-safe. Memory is bounded: a full vocabulary is dropped for an empty one."""

    def __init__(
        self,
        language: Language,
        wordnet: Wordnet,
        *,
        wx: bool = False,
        wrapped: bool = False,
        tagger: pos.PosTagger | None = None,
    ) -> None:
        self.grammar = Grammar.of(language, wordnet, tagger or pos.shipped_tagger(language), wx)
        self._wrapped = wrapped
        self._vocabulary: Vocabulary | None = None
        self._lock = threading.Lock()

    def __call__(self, passage: Passage) -> Batch:
        with self._lock:
            # Taken out while it grows, so that an interruption cannot leave it half updated.
            vocabulary, self._vocabulary = self._vocabulary, None
            if vocabulary is None or vocabulary.is_full:
                vocabulary = Vocabulary(self.grammar)
            if isinstance(passage, RawText):
                form, start, new_sentence, new_paragraph = self._split(passage, vocabulary)
            else:
                form, start, new_sentence, new_paragraph = _lay_out(passage, vocabulary)
            sentence = new_sentence.cumsum() - 1
            form_tags, homographs = self._tag(form, sentence, vocabulary)
            lexeme = vocabulary.lexemes(form, form_tags)
            self._vocabulary = vocabulary
        bounds = np.append(new_sentence.nonzero()[0], len(form))
        return Batch(
            passage,
            vocabulary,
            start,
            form,
            lexeme,
            sentence,
            bounds,
            new_paragraph.cumsum(),
            homographs,
        )

    def _split(self, passage: RawText, vocabulary: Vocabulary) -> _Tokens:
        chunks, offsets = vocabulary.chunks(unify_line_ends(passage.text))
        rows, pieces = gather_rows(vocabulary.chunk_bounds.values, chunks)
        form = vocabulary.piece_form.take(pieces).astype(np.intp)
        start = offsets.take(rows.owner) + vocabulary.piece_offset.take(pieces)
        end = start + vocabulary.form_length.take(form)
        kept, *starts = find_starts(vocabulary.form_role.take(form), start, end, self._wrapped)
        return form.take(kept), start.take(kept), starts[0], starts[1]

    def _tag(
        self, form: Array, sentence: Array, vocabulary: Vocabulary
    ) -> tuple[Array, Homographs | None]:
        form_tags = vocabulary.form_tag.take(form)
        undecided = (form_tags == UNDECIDED).nonzero()[0]
        tagger = self.grammar.tagger
        if tagger is None or not len(undecided):
            form_tags[undecided] = 0
            return form_tags, None
        padded, positions = pos.pad_sentences(form, sentence)
        scores, paired = vocabulary.form_scores.values, vocabulary.form_paired.values
        best, total = tagger.tag(scores, paired, padded, positions.take(undecided))
        form_tags[undecided] = best

        classes = len(tags.WORD_CLASSES)
        rows = (
            vocabulary.form_is_homograph.take(form.take(undecided)) & (best < classes)
        ).nonzero()[0]
        if not len(rows):
            return form_tags, None
        tokens, by_class, each = undecided.take(rows), total[rows, :classes], np.arange(len(rows))
        odds = by_class[each, best.take(rows)][:, None] - by_class
        odds[each, best.take(rows)] = np.iinfo(odds.dtype).max
        rivals = vocabulary.lexemes(form.take(tokens), odds.argmin(1))
        return form_tags, Homographs(tokens, rivals, odds.min(1) / pos.SCALE)


def _lay_out(passage: GivenWords, vocabulary: Vocabulary) -> _Tokens:
    sentences = passage.sentences
    form = vocabulary.given_forms(
        *(passage.column(name, None) for name in ("words", "lemmas", "tags"))
    )
    sizes = np.array([len(sentence.words) for sentence in sentences])
    owner = np.arange(len(sentences)).repeat(sizes)
    widths = vocabulary.form_length.take(form) + 1
    if any(sentence.spaces is not None for sentence in sentences):
        joined = ~np.array(passage.column("spaces", True), bool)
        joined[(sizes.cumsum() - 1)[sizes > 0]] = False
        widths -= joined
    # An empty sentence is an empty line of the text.
    start = widths.cumsum() - widths + (sizes == 0).cumsum().take(owner)
    paragraph = np.cumsum([sentence.new_paragraph for sentence in sentences]).take(owner)
    return form, start, np.diff(owner, prepend=-1) > 0, np.diff(paragraph, prepend=-1) > 0
