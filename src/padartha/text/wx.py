"""WX, the ASCII notation for Devanagari that Indian treebanks and parsers use."""

import re
from unicodedata import normalize

_CONSONANTS = dict(
    zip("kKgGfcCjJFtTdDNwWxXnpPbBmyrlvSRshL", "कखगघङचछजझञटठडढणतथदधनपफबभमयरलवशषसहळ", strict=True)
)
_CONSONANTS["lY"] = _CONSONANTS.pop("L")
# Each vowel standing alone, and as a sign on a consonant.
_VOWELS = {
    "a": ("अ", ""), "A": ("आ", "ा"), "i": ("इ", "ि"), "I": ("ई", "ी"), "u": ("उ", "ु"),
    "U": ("ऊ", "ू"), "q": ("ऋ", "ृ"), "Q": ("ॠ", "ॄ"), "L": ("ऌ", "ॢ"), "e": ("ए", "े"),
    "E": ("ऐ", "ै"), "o": ("ओ", "ो"), "O": ("औ", "ौ"), "EY": ("ऍ", "ॅ"), "OY": ("ऑ", "ॉ"),
    "eV": ("ऎ", "ॆ"), "oV": ("ऒ", "ॊ"),
}  # fmt: skip
_MARKS = {"M": "ं", "z": "ँ", "H": "ः", "Z": "़"}
_VIRAMA = "्"

_VOWEL = "|".join(sorted(_VOWELS, key=len, reverse=True))
_WX_SYLLABLE = re.compile(
    f"(lY|[{''.join(_CONSONANTS).replace('Y', '')}])(Z?)({_VOWEL})?|{_VOWEL}|[MzHZ]"
)
_FROM_SIGN = {sign: letters for letters, (_, sign) in _VOWELS.items()} | {_VIRAMA: ""}
_FROM_LETTER = {
    **{letter: letters for letters, letter in (_CONSONANTS | _MARKS).items()},
    **{alone: letters for letters, (alone, _) in _VOWELS.items()},
    **{sign: letters for sign, letters in _FROM_SIGN.items() if sign},
}
_SYLLABLE = re.compile(f"([{''.join(_CONSONANTS.values())}])(़?)([{''.join(_FROM_SIGN)}]?)|[ऀ-ॣ]")
_DEVANAGARI = re.compile("[ऀ-ॿ]+")


def from_wx(text: str) -> str:
    """WX as Devanagari. Digits, punctuation and other scripts pass through."""

    def syllable(match: re.Match[str]) -> str:
        consonant, nukta, vowel = match.groups()
        if consonant is None:
            return _MARKS.get(match[0]) or _VOWELS[match[0]][0]
        return (
            _CONSONANTS[consonant]
            + _MARKS.get(nukta, "")
            + (_VOWELS[vowel][1] if vowel else _VIRAMA)
        )

    return _WX_SYLLABLE.sub(syllable, text)


def to_wx(text: str) -> str:
    """Devanagari as WX. The danda, digits and other scripts pass through."""

    def syllable(match: re.Match[str]) -> str:
        consonant, nukta, sign = match.groups()
        if consonant is None:
            return _FROM_LETTER.get(match[0], match[0])
        return _FROM_LETTER[consonant] + "Z" * len(nukta) + _FROM_SIGN[sign]

    return _DEVANAGARI.sub(lambda run: _SYLLABLE.sub(syllable, normalize("NFD", run[0])), text)
