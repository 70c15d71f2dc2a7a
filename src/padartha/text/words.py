"""Splitting a run of characters into tokens, and telling what kind each token is."""

from collections.abc import Callable, Iterator

import regex

from padartha import tags
from padartha.languages import Language

MAX_WORD = 200
WORD = tags.UNKNOWN_WORD

_LETTER = r"[\p{L}\p{M}\u00ad\u200c\u200d\u2060]"
_PART = rf"[\p{{L}}\p{{M}}](?:{_LETTER}|\p{{Nd}})*+"
_HYPHEN = "[-\u2010\u2011]"
_ADDRESS = (
    r"(?:https?://|www\.)[^\s<>\"“”।॥|]*[^\s<>\"“”‘’'।॥|.,;:!?)\]]"
    r"|[A-Za-z0-9][A-Za-z0-9._+-]{0,63}@[A-Za-z0-9-]{1,63}(?:\.[A-Za-z0-9-]{1,63})+"
)
_NUMBER = r"\p{Nd}+(?:[.,:/]\p{Nd}+)*(?![\ufe0f\u20e3])"

_is_address = regex.compile(_ADDRESS).fullmatch
_is_punctuation = regex.compile(r"[\p{P}|`]+").fullmatch
_has_letter = regex.compile(r"\p{L}").search
_starts_with_digit = regex.compile(r"\p{Nd}").match
_compound_parts = regex.compile(rf"{_HYPHEN}|(?:(?!{_HYPHEN}).)+").finditer


class WordSplitter:
    """`is_listed` says whether the wordnet has a hyphenated word whole."""

    def __init__(self, language: Language, is_listed: Callable[[str], bool]) -> None:
        self._is_listed = is_listed
        script = rf"\p{{Script={language.script}}}" if language.script else r"\p{L}"
        self._has_own_letter = regex.compile(rf"(?V1)[{script}&&\p{{L}}]").search
        self.is_plain_word = regex.compile(
            rf"(?V1)[{script}&&\p{{L}}][{script}&&[\p{{L}}\p{{M}}]]{{0,{MAX_WORD - 1}}}"
        ).fullmatch
        short = _any_of(language.abbreviations)
        initial = rf"(?:{short}|{_any_of(language.initials)}|[A-Za-z])"
        # A clitic such as 's is a token; other apostrophes between Latin letters join a word.
        clitic = rf"(?i:{_any_of(language.clitics)})(?!{_LETTER})".replace("'", "['’]")
        word = rf"{_PART}(?:(?!{clitic})(?<=[A-Za-z])['’](?=[A-Za-z]){_PART})*"
        elision = rf"(?i:{_any_of(language.elisions)})".replace("'", "['’]")
        self._find = regex.compile(
            rf"{_ADDRESS}|{elision}|(?:{initial}[.॰]){{2,8}}|(?:{short}|[A-HJ-Z])[.॰]|(?<=\p{{L}}){clitic}"
            rf"|{_NUMBER}(?:(?:st|nd|rd|th|वीं|वें|वाँ|वां)(?!{_LETTER}))?"
            rf"|(?P<compound>{word}(?:{_HYPHEN}{word})+)|{word}"
            # Flags come before \X, which takes quadratic time on a run of them.
            r"|\.+|\|+|-+|\p{Regional_Indicator}{1,2}|(?![\s\p{Cc}\p{Cf}])\X"
        ).finditer

    def split(self, chunk: str) -> Iterator[tuple[int, str]]:
        """Each token of a run of characters, with its offset."""
        for match in self._find(chunk):
            token = match.group()
            if match.lastgroup and not self._stays_whole(token):
                for part in _compound_parts(token):
                    yield match.start() + part.start(), part.group()
            else:
                yield match.start(), token

    def _stays_whole(self, compound: str) -> bool:
        return self.kind(compound) != WORD or self._is_listed(compound)

    def kind(self, token: str) -> int:
        """`WORD` for a word of this language; otherwise the reason it gets no sense."""
        if self.is_plain_word(token):
            return WORD
        if _is_address(token):
            return tags.ADDRESS
        if _starts_with_digit(token):
            return tags.NUMBER
        if self._has_own_letter(token) and len(token) <= MAX_WORD:
            return WORD
        if _has_letter(token):
            return tags.FOREIGN_WORD
        return tags.PUNCTUATION if _is_punctuation(token) else tags.SYMBOL


def _any_of(words: str) -> str:
    longest_first = sorted(words.split(), key=len, reverse=True)
    return "(?:" + ("|".join(map(regex.escape, longest_first)) or "(?!)") + ")"
