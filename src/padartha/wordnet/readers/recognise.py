"""Reading a user's wordnet, whose format is found from its files."""

import re
import zipfile
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path

from padartha.errors import InputError
from padartha.files import files_under, read_text
from padartha.languages import canonical_code, known_languages
from padartha.wordnet.categories import iwn_categories, lexicographer_categories
from padartha.wordnet.draft import IWN, PWN30, Draft
from padartha.wordnet.readers import cfilt, iwn_english, iwn_tables, lmf, omw, princeton, pyiwn

_CLASS = r"(?i:noun|verb|adjective|adverb)"
# How each kind of file opens, less any quotation marks.
_SIGNS = {
    "princeton": r"\A  1 This software and database",
    "lmf": r"<LexicalResource\b",
    "omw": r"^\d{8}-[nvasr]\t(?:\S+:)?(?:lemma|def)\t",
    "ontology": r"\A\s*\d{8} +\d{4} [\d ]*\|",
    "map": r"\A\s*(?:\d+\t[\d,]+\s+){2}",
    "data": r"^\d{8} 0[1-4] \d+ \S+ \d{4}\b.*\|",
    "synset words": r"^\d+%[nvar],",
    "pyiwn": rf"^\d+\t[^\t\n]*\t[^\n]*\t{_CLASS}\s*$",
    "linked": r"(?i)\A\s*+(?:[^\t\n]*+\t)*? *iwn_id\b",
    "word table": r"\Aword,synset_id",
    "index": r"^\S+ 0[1-4] \d\d (?:\d{4} )*\d+ \d{8}\b",
    "relation table": r"^\d+,_[a-z_]+,\d+",
}
# Kinds are read in this order, which settles members and categories.
_IWN_READERS: dict[str, Callable[[Path, Draft], None]] = {
    "ontology": cfilt.read_ontology,
    "map": pyiwn.read_category_map,
    "data": cfilt.read_data,
    "synset words": iwn_tables.read_synset_words,
    "pyiwn": pyiwn.read_synsets,
    "linked": iwn_english.read_linked,
    "word table": iwn_tables.read_word_table,
    "index": cfilt.read_index,
    "relation table": iwn_tables.read_relation_table,
    "relations": pyiwn.read_relations,
}
_WORD_KINDS = ("data", "synset words", "pyiwn", "linked", "word table", "index")
_LANGUAGE_IN_NAME = re.compile(r"all\.(\w+)|english-hindi-(\w+)-linked|wn-\w+-(\w+)\.tab")
_DATABASE_NAME = re.compile(r"(data|index|idx\w+|onto)(_txt|\.(noun|verb|adj|adv))|map")
_TAR_NAME = re.compile(r".*\.(tar(\.\w+)?|tgz)")


def _named_language(path: Path) -> str | None:
    named = _LANGUAGE_IN_NAME.match(path.name)
    return canonical_code(named[named.lastindex or 0]) if named else None


def _kind(path: Path, needed: bool) -> str | None:
    if path.parent.name == "synset_relations":
        return "relations"
    try:
        opening = next(read_text(path), "")[:8192].replace("\r", "\n").replace('"', "")
    except InputError:
        if needed:
            raise
        return None
    kind = next(
        (kind for kind, sign in _SIGNS.items() if re.search(sign, opening, re.MULTILINE)), None
    )
    return None if kind == "map" and not path.name.startswith("map") else kind


def _for_language(paths: list[Path], language: str) -> list[Path]:
    """Where files are named for their languages, only those of this one."""
    named = {path: code for path in paths if (code := _named_language(path))}
    own = [path for path, code in named.items() if code == language]
    # A lone name that we do not know may be another name for the language.
    codes = set(named.values())
    are_known = codes | {language} <= known_languages().keys()
    if codes and not own and (len(codes) > 1 or are_known):
        raise InputError(
            f"There is no file for --language {language}, only for: {', '.join(named.values())}."
        )
    return own or paths


def read_wordnet(source: Path, language: str) -> Draft:
    """From a file, or from a folder that holds a wordnet's files at any depth."""
    if source.suffix == ".zip" and zipfile.is_zipfile(source):
        return princeton.read_princeton(source)
    if source.is_file() and _TAR_NAME.fullmatch(source.name):
        raise InputError(f"{source} is an archive. Unpack it, and give the folder.")
    found: defaultdict[str | None, list[Path]] = defaultdict(list)
    for path in files_under(source):
        needed = _DATABASE_NAME.fullmatch(path.name) or _named_language(path) == language
        found[_kind(path, bool(needed) or path == source)].append(path)
    if found["princeton"]:
        return princeton.read_princeton(found["princeton"][0].parent)
    families = [any(found[kind] for kind in kinds) for kinds in (["lmf"], ["omw"], _WORD_KINDS)]
    if sum(families) > 1 or len(found["lmf"]) > 1:
        raise InputError(f"{source} holds several wordnets. Name the file or folder of one.")
    if found["lmf"]:
        return lmf.read_lmf(found["lmf"][0], language)
    if found["omw"]:
        draft = Draft(PWN30, lexicographer_categories())
        for path in _for_language(found["omw"], language):
            omw.read_tab(path, draft)
        return draft
    if not any(families):
        raise InputError(
            f"{source} holds no wordnet that Padartha reads: CFILT's database, pyiwn's iwn_data, "
            "IWN-En, Open Multilingual Wordnet tab files, WN-LMF or Princeton's database."
        )
    draft = Draft(IWN, list(iwn_categories()))
    for kind, read in _IWN_READERS.items():
        # Every IWN-En file has the Hindi columns.
        if is_hindi := kind == "linked" and language == "hi":
            read = partial(iwn_english.read_linked, hindi=True)
        for path in found[kind] if is_hindi else _for_language(found[kind], language):
            read(path, draft)
    return draft
