"""What Padartha knows of each language. All of it is data, in one folder per language."""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent


@dataclass(frozen=True, eq=False)
class Language:
    """The contents of a `language.toml`; `docs/languages.md` describes each setting."""

    code: str
    name: str
    script: str = ""
    function_words: dict[str, str] = field(default_factory=dict)
    abbreviations: str = ""
    initials: str = ""
    clitics: str = ""
    elisions: str = ""
    gap_words: str = ""
    senseless: str = ""
    looked_up_as: dict[str, str] = field(default_factory=dict)
    verb_ending: str = ""
    homographs: str = ""
    lookup_overrules_tagger: bool = False
    keys: dict[str, list[list[str]]] = field(default_factory=dict)
    irregular: dict[str, dict[str, str]] = field(default_factory=dict)
    rules: dict[str, list[list[str]]] = field(default_factory=dict)

    def file(self, name: str) -> Path:
        return FOLDER / self.code / name


def _read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text("utf-8"))


@cache
def known_languages() -> dict[str, dict[str, str]]:
    """Name, script and telltale words by code. Earlier languages win ties in detection."""
    return _read(FOLDER / "index.toml")


def canonical_code(code: str) -> str:
    """Our code for a language given by code, three-letter code or English name."""
    for known, facts in known_languages().items():
        if code.lower() in (known, facts["iso3"], facts["name"].lower(), facts.get("alias")):
            return known
    return code


@cache
def load_language(code: str) -> Language:
    """A language with no folder gets plain look-up."""
    facts = known_languages().get(code)
    if facts is None:
        return Language(code, code)
    path = FOLDER / code / "language.toml"
    settings = _read(path) if path.exists() else {}
    shared_keys = _read(FOLDER / "scripts.toml").get(facts["script"], {})
    own_keys = settings.pop("keys", {})
    keys = {
        tier: own_keys.get(tier, []) + shared_keys.get(tier, []) for tier in own_keys | shared_keys
    }
    return Language(code, facts["name"], facts["script"], keys=keys, **settings)
