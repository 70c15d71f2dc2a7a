"""From a form and its part of speech to a lemma and a wordnet entry."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from padartha import tags
from padartha.analysis.pos import PosTagger
from padartha.analysis.suffixes import suffix_rules
from padartha.languages import Language
from padartha.text.keys import keys_for
from padartha.wordnet.tables import Wordnet

_REMEMBERED = 64
# Treebanks and wordnets disagree on where nouns, adjectives and adverbs part.
_CLASSES_TRIED = {
    tags.NOUN: (tags.NOUN, tags.ADJ, tags.ADV),
    tags.PROPN: (tags.NOUN, tags.ADJ),
    tags.VERB: (tags.VERB,),
    tags.ADJ: (tags.ADJ, tags.NOUN, tags.ADV),
    tags.ADV: (tags.ADV, tags.ADJ, tags.NOUN),
}


class Reading(NamedTuple):
    lemma: str
    tag: int
    entry: int = -1
    is_content: bool = True


class Lemmatiser:
    """All forms given to it are exact keys."""

    def __init__(self, language: Language, wordnet: Wordnet, tagger: PosTagger | None) -> None:
        self.keys = keys_for(language)
        self._language = language
        self._wordnet = wordnet
        self._spellings = wordnet.spellings
        # Row -1, for a key that is not there, has no spelling in any class.
        self._by_class = np.append(wordnet.spellings.by_class, np.full(4, -1, np.int32)).data
        # One form tries the same few lemmas in several classes.
        loose_index, loose = wordnet.spellings.loose, self.keys.loose
        self._exact_row = lru_cache(_REMEMBERED)(wordnet.spellings.exact.get)
        self._loose_row = lru_cache(_REMEMBERED)(lambda lemma: loose_index.get(loose(lemma)))
        self._entry = wordnet.spellings.entry.data
        self._has_irregular = len(wordnet.spellings.irregular.values) > 0
        self._edits = tagger.edits if tagger else None
        self._lemmas_by_rule = suffix_rules(language).lemmas
        exact = self.keys.exact
        self._senseless = frozenset(map(exact, language.senseless.split()))
        self._irregular = {
            (exact(form), tags.TAG_INDEX[tag]): exact(lemma)
            for tag, paradigms in language.irregular.items()
            for lemma, forms in paradigms.items()
            for form in forms.split()
        }
        self._classes = _CLASSES_TRIED | {
            tags.TAG_INDEX[tag]: (tags.TAG_INDEX[word_class], tags.ADV)
            for tag, word_class in language.looked_up_as.items()
        }

    def read(self, key: str, tag: int, tag_is_given: bool = False) -> Reading:
        """The reading of a form. Look-up may correct a tag that was not given."""
        known = self._known_lemma(key, tag)
        classes = self._classes.get(tag)
        if classes is None or key in self._senseless or known in self._senseless:
            return Reading(known or key, tag, -1, False)
        if self._edits is None and not tag_is_given:
            return next(iter(self.readings(key)), Reading(key, tags.X))
        # A name is seldom inflected, and a rule would often turn it into a common noun.
        by_rule = tag != tags.PROPN or self._language.lookup_overrules_tagger
        for word_class in classes:
            lemmas = self._lemmas_by_rule(key, word_class) if by_rule else [key]
            if known:
                lemmas.insert(0, known)
            if (spelling := self._find(lemmas, word_class)) >= 0:
                own_class = word_class == classes[0]
                lemma = self._spellings.texts[spelling] if own_class or not known else known
                return Reading(lemma, tag, self._entry[spelling])
        overruled = self._language.lookup_overrules_tagger and not tag_is_given and not known
        if overruled and tag != tags.PROPN and (readings := self.readings(key)):
            return readings[0]
        lemma = known or (self._edits.of_ending(key, tag) if self._edits else key)
        return Reading(lemma, tag, -1, tag <= tags.PROPN)

    def read_given(self, lemma: str, tag: int) -> Reading:
        """The reading of a lemma that came with the text. A verb's may be its stem."""
        key = self.keys.exact(lemma)
        if key not in self._senseless:
            for word_class in self._classes.get(tag, ()):
                stems = [key + self._language.verb_ending] if word_class == tags.VERB else []
                for lemmas in ([key, *stems], self._lemmas_by_rule(key, word_class)):
                    if (spelling := self._find(lemmas, word_class, irregular=False)) >= 0:
                        return Reading(self._spellings.texts[spelling], tag, self._entry[spelling])
        return Reading(lemma, tag, -1, tag <= tags.PROPN and key not in self._senseless)

    def readings(self, key: str) -> list[Reading]:
        """Every entry that the form could belong to, likeliest first, by exact keys if any fit."""
        for loosely in (False, True):
            ranked: dict[int, tuple[tuple[bool, bool, int], Reading]] = {}
            for word_class in tags.WORD_CLASSES:
                lemmas = self._lemmas_by_rule(key, word_class)
                if known := self._known_lemma(key, word_class):
                    lemmas.insert(0, known)
                found = [self._irregular_spelling(key, word_class)]
                found += [self._spelling(lemma, word_class, loosely) for lemma in lemmas]
                for order, spelling in enumerate(s for s in found if s >= 0):
                    reading = Reading(
                        self._spellings.texts[spelling], word_class, self._entry[spelling]
                    )
                    senses = self._wordnet.entries.sense_counts[reading.entry]
                    inflected = self.keys.exact(reading.lemma) != key
                    ranked.setdefault(reading.entry, ((order > 0, inflected, -senses), reading))
            if ranked:
                return [reading for _, reading in sorted(ranked.values())]
        return []

    def _known_lemma(self, key: str, tag: int) -> str | None:
        irregular = self._irregular.get((key, tag))
        return irregular or (self._edits.of_form(key, tag) if self._edits else None)

    def _irregular_spelling(self, key: str, word_class: int) -> int:
        return self._spellings.irregular.get(tags.CLASS_LETTERS[word_class] + key)

    def _spelling(self, lemma: str, word_class: int, loosely: bool) -> int:
        return self._by_class[
            4 * (self._loose_row if loosely else self._exact_row)(lemma) + word_class
        ]

    def _find(self, lemmas: list[str], word_class: int, irregular: bool = True) -> int:
        """The spelling of the first lemma listed; any exact match beats every loose one."""
        listed = irregular and self._has_irregular
        if listed and (spelling := self._irregular_spelling(lemmas[0], word_class)) >= 0:
            return spelling
        for row_of in (self._exact_row, self._loose_row):
            for lemma in lemmas:
                if (spelling := self._by_class[4 * row_of(lemma) + word_class]) >= 0:
                    return spelling
        return -1
