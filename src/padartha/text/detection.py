"""Telling a text's language from the script and telltale words of its opening."""

from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache

import regex

from padartha.errors import InputError
from padartha.languages import Language, known_languages
from padartha.text.wx import from_wx

OPENING = 1 << 16
_SAMPLE_WORDS = 400
_GLANCES, _GLANCE = 16, 200
_WORDS_TO_BE_SURE = 8
_WORDS_IN_SENTENCE = 5
_REMEMBERED = 8192
_ADDRESS = regex.compile(r"(?:https?://|www\.)\S+")
_WORD = regex.compile(r"[\p{L}\p{M}\u200c\u200d]+")
_WX_CAPITAL = regex.compile(r"[a-z][AIUEOMZ]")


@cache
def _script_finder() -> regex.Pattern[str]:
    scripts = dict.fromkeys(facts["script"] for facts in known_languages().values())
    return regex.compile("|".join(rf"(?P<{name}>\p{{Script={name}}})" for name in scripts))


@lru_cache(_REMEMBERED)
def _script_of(letter: str) -> str:
    found = _script_finder().match(letter)
    return (found and found.lastgroup) or ""


@cache
def _telltales(script: str) -> dict[str, tuple[frozenset[str], tuple[str, ...]]]:
    return {
        code: (frozenset(facts.get("words", "").split()), tuple(facts.get("endings", "").split()))
        for code, facts in known_languages().items()
        if facts["script"] == script
    }


def _sample(text: str) -> dict[str, list[str]]:
    """Words from all over the opening, by script, commonest script first."""
    text = text[:OPENING]
    if len(text) > 2 * _GLANCES * _GLANCE:
        starts = range(0, len(text), len(text) // _GLANCES)
        # A glance drops its first and last words, which may be cut.
        text = " ".join(w for at in starts for w in text[at : at + _GLANCE].split()[1:-1]) or text
    chunks = text.split()
    spread = " ".join(chunk[:50] for chunk in chunks[:: len(chunks) // _SAMPLE_WORDS + 1])
    by_script: dict[str, list[str]] = {}
    for word in _WORD.findall(_ADDRESS.sub("", spread)):
        by_script.setdefault(_script_of(word[0]), []).append(word)
    return dict(sorted(by_script.items(), key=lambda item: -len(item[1])))


@lru_cache(_REMEMBERED)
def _points(word: str, script: str) -> tuple[int, ...]:
    """For each language of a script: two for a telltale word, one for an ending."""
    word = word.lower()
    return tuple(
        2 if word in telltales else word.endswith(endings)
        for telltales, endings in _telltales(script).values()
    )


def _evidence(words: list[str], script: str) -> Counter[str]:
    codes = _telltales(script)
    points = zip((0,) * len(codes), *(_points(word, script) for word in words), strict=True)
    return Counter(dict(zip(codes, map(sum, points), strict=True)))


def _clear_winner(words: list[str], script: str, favourite: str, margin: int) -> str:
    """The favourite, unless another language has far more evidence."""
    points = _evidence(words, script)
    best, most = points.most_common(1)[0]
    if best == favourite:
        return favourite
    # A word that both languages use speaks for neither.
    telltales = _telltales(script)
    both = telltales[best][0] & telltales[favourite][0]
    shared = 2 * sum(word.lower() in both for word in words)
    # A whole sentence with no sign of the favourite is itself evidence against it.
    margin -= len(words) >= _WORDS_IN_SENTENCE
    return best if most - shared >= 1.5 * (points[favourite] - shared) + margin else favourite


def _looks_like_wx(words: list[str]) -> bool:
    return 3 * sum(bool(_WX_CAPITAL.search(word)) for word in words) >= len(words)


def _refuse_wx(words: list[str]) -> None:
    if _looks_like_wx(words):
        example = " ".join(words[:3])
        raise InputError(
            f'The text looks like WX ("{example}" is {from_wx(example)}). '
            "Add --wx, or wx=True in Python."
        )


def main_script(words: Iterable[str]) -> str:
    """The script of nearly all these words, if it is one that we know."""
    sample = _sample(" ".join(list(words)[::7]))
    total = sum(map(len, sample.values()))
    return next((script for script, found in sample.items() if len(found) > 0.9 * total), "")


def detect_language(text: str) -> str | None:
    """The code of the text's language; None if it has no words in a script that we know."""
    sample = _sample(text)
    total = sum(map(len, sample.values()))
    # Latin words, markup and headers are common inside every other script.
    others = [s for s, words in sample.items() if s != "Latin" and 5 * len(words) >= total]
    script = next(iter(others or sample), "")
    if not script:
        return None
    if script == "Latin":
        _refuse_wx(sample[script])
    return _clear_winner(sample[script], script, next(iter(_telltales(script))), margin=2)


def check_language(text: str, language: Language) -> None:
    """Refuse a text that is plainly not in the model's language."""
    if not language.script:
        return
    sample = _sample(text)
    own = sample.get(language.script, [])
    script, words = next(iter(sample.items()), (language.script, own))
    if 20 * len(own) >= len(words):
        # With no telltale words of its own, a language could lose to any other.
        if not known_languages().get(language.code, {}).get("words"):
            return
        found = _clear_winner(own, language.script, language.code, margin=4)
    elif script == "Latin":
        if language.script == "Devanagari":
            _refuse_wx(words)
        found = _clear_winner(words, script, next(iter(_telltales(script))), margin=4)
        if len(words) < _WORDS_TO_BE_SURE and _evidence(words, script)[found] < 2:
            return
    elif script:
        found = _clear_winner(words, script, next(iter(_telltales(script))), margin=2)
    else:
        raise InputError(f"The text is not in the {language.script} script of {language.name}.")
    if found != language.code:
        raise InputError(
            f"The text looks like {known_languages()[found]['name']}, but the model is for "
            f"{language.name}. Use --model {found}, or --base {found} to train (`padartha download "
            f"{found}` installs it). Add --any-language (any_language=True in Python) if the "
            "model is right."
        )
