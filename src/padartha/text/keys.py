"""Look-up keys, in tiers from the exact spelling to the loosest. The text itself never changes."""

import re
from functools import cache, lru_cache
from unicodedata import normalize

from padartha.languages import Language

_INVISIBLE = ["[\u00ad\u200b-\u200f\u2060\ufeff]", ""]
_REMEMBERED = 4096
_JOINERS = ["[-_\u2010\u2011]", " "]


class _Rewrites:
    def __init__(self, rules: list[list[str]]) -> None:
        self._rules = [(re.compile(pattern), replacement) for pattern, replacement in rules]
        self._applies = re.compile("|".join(pattern for pattern, _ in rules) or "(?!)").search

    def apply(self, text: str) -> str:
        if self._applies(text):
            for pattern, replacement in self._rules:
                text = pattern.sub(replacement, text)
        return text


class Keys:
    """`exact` takes any text; `same` and `loose` take an exact key."""

    def __init__(self, language: Language) -> None:
        exact, same, loose = (language.keys.get(tier, []) for tier in ("exact", "same", "loose"))
        self._exact = _Rewrites([*exact, _INVISIBLE, ["_", " "]]).apply
        self.same = _Rewrites(same).apply
        # A new form's key is asked for several times in quick succession.
        self.loose = lru_cache(_REMEMBERED)(_Rewrites([*same, *loose, _JOINERS]).apply)

    def exact(self, text: str) -> str:
        key = normalize("NFC", text.lower())
        rewritten = self._exact(key)
        if rewritten is not key:
            key = normalize("NFC", rewritten)
        # Returning the same object spares the cache a copy.
        return text if key == text else key

    def loosest(self, text: str) -> str:
        return self.loose(self.exact(text))


@cache
def keys_for(language: Language) -> Keys:
    return Keys(language)
