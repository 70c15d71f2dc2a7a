"""Suffix rules: the lemmas that a form could be an inflection of."""

from functools import cache

from padartha import tags
from padartha.languages import Language
from padartha.text.keys import keys_for

_NOTHING = "-"
_MAX_STACK = 6
# An ending, what replaces it, and the rule set that goes on from there, if any.
_Rule = tuple[str, str, str]


class SuffixRules:
    """Rule sets are named; a word class starts at the set that bears its tag."""

    def __init__(self, language: Language) -> None:
        exact = keys_for(language).exact

        def spelled(words: str) -> list[str]:
            return ["" if word == _NOTHING else exact(word) for word in words.split()]

        self._by_last_letter: dict[str, dict[str, list[_Rule]]] = {}
        for name, lines in language.rules.items():
            rules = [
                (ending, replacement, following)
                for endings, replacements, *onward in lines
                for ending in sorted(spelled(endings), key=len, reverse=True)
                for replacement in spelled(replacements)
                for following in (onward[0].split() if onward else [""])
            ]
            self._by_last_letter[name] = {
                letter: [rule for rule in rules if rule[0][-1:] in (letter, "")]
                for letter in {"", *(rule[0][-1:] for rule in rules)}
            }

    def lemmas(self, key: str, word_class: int) -> list[str]:
        """The form itself, then what the rules make of it, likeliest first."""
        found = [key]
        if tags.TAGS[word_class] in self._by_last_letter:
            self._strip(key, tags.TAGS[word_class], found, _MAX_STACK)
        return found

    def _strip(self, key: str, name: str, found: list[str], depth: int) -> None:
        rules = self._by_last_letter[name]
        for ending, replacement, following in rules.get(key[-1:]) or rules[""]:
            if key.endswith(ending) and (kept := len(key) - len(ending)) > 0:
                if not following:
                    found.append(key[:kept] + replacement)
                elif depth:
                    self._strip(key[:kept] + replacement, following, found, depth - 1)


@cache
def suffix_rules(language: Language) -> SuffixRules:
    return SuffixRules(language)
