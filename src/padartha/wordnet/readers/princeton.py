"""Princeton WordNet's database files (see its `wndb` and `senseidx` manual pages)."""

import re
import zipfile
from collections.abc import Callable
from pathlib import Path

from padartha import tags
from padartha.errors import InputError
from padartha.files import ZIP_ERRORS, decode, files_under
from padartha.wordnet.categories import LEXICOGRAPHER_FILES, lexicographer_categories
from padartha.wordnet.draft import HYPERNYM, HYPONYM, RELATED, Draft
from padartha.wordnet.readers.rows import each_row

_FILE_SUFFIXES = ("noun", "verb", "adj", "adv")
_KINDS = {"@": HYPERNYM, "@i": HYPERNYM, "~": HYPONYM, "~i": HYPONYM}
_VERSION = re.compile(r"WordNet (\d)\.(\d) Copyright")
_SYNTACTIC_MARKER = re.compile(r"\((?:a|p|ip)\)$")
# Words of the top-level file, which mixes the living and the lifeless.
_TOP_ANIMACY = {
    "person": tags.HUMAN,
    **dict.fromkeys(("animal", "plant", "organism"), tags.NONHUMAN),
    **dict.fromkeys(("artifact", "location", "natural object", "matter", "food"), tags.INANIMATE),
    **dict.fromkeys(("attribute", "psychological feature", "measure", "relation"), tags.INANIMATE),
    "communication": tags.INANIMATE,
}


def read_princeton(path: Path) -> Draft:
    """From a folder or a zip archive that holds `data.noun` and its fellows."""
    if path.is_dir():
        return _read({file.name: file.read_bytes for file in files_under(path)}, path)
    try:
        with zipfile.ZipFile(path) as archive:
            members = (zipfile.Path(archive, name) for name in archive.namelist())
            return _read({member.name: member.read_bytes for member in members}, path)
    except ZIP_ERRORS as error:
        raise InputError(f"Cannot read {path}: {error}.") from None


def _read(files: dict[str, Callable[[], bytes]], path: Path) -> Draft:
    def lines(name: str) -> list[str]:
        data = [files[name]()] if name in files else []
        return "".join(decode(iter(data), str(path / name))).splitlines()

    nouns = lines("data.noun")
    version = _VERSION.search("\n".join(nouns[:40]))
    if version is None:
        raise InputError(
            f"{path} has no data.noun that names its version of Princeton WordNet. "
            "Unpack an archive of any other wordnet first."
        )
    draft = Draft(f"pwn{version[1]}{version[2]}", lexicographer_categories())
    draft.licence = "Princeton WordNet licence"

    def synset_id(offset: str, letter: str) -> str:
        return f"{draft.inventory}:{offset}-{tags.CLASS_LETTERS[tags.CLASS_NAMES[letter]]}"

    def read_synset(line: str) -> None:
        head, _, text = line.partition(" | ")
        offset, file_number, letter, count, *fields = head.split()
        words_end = 2 * int(count, 16)
        pointers = fields[words_end + 1 : words_end + 1 + 4 * int(fields[words_end])]
        synset = draft.synset(synset_id(offset, letter))
        synset.word_class = tags.CLASS_NAMES[letter]
        synset.add_members([_SYNTACTIC_MARKER.sub("", word) for word in fields[:words_end:2]])
        gloss, quote, examples = text.partition('; "')
        synset.gloss = gloss.strip(" ;")
        synset.examples = re.findall(r'"([^"]+)"', quote + examples)
        synset.categories = [LEXICOGRAPHER_FILES[int(file_number)]]
        if synset.categories == ["noun.Tops"]:
            synset.animacy = _TOP_ANIMACY.get(synset.members[0], 0)
        synset.relations = [
            (_KINDS.get(pointers[at], RELATED), synset_id(pointers[at + 1], pointers[at + 2]))
            for at in range(0, len(pointers), 4)
            if pointers[at + 1] != offset
        ]

    def read_index(line: str) -> None:
        word, letter, count, *fields = line.split()
        ids = [synset_id(offset, letter) for offset in fields[-int(count) :]]
        draft.sense_order[word, tags.CLASS_NAMES[letter]] = ids

    def read_sense_key(line: str) -> None:
        key, offset, _, count = line.split()
        word, _, kind = key.partition("%")
        name = synset_id(offset, "nvars"[int(kind[0]) - 1])
        draft.sense_keys[word.replace("_", " "), name] = key
        draft.synsets[name].usage += int(count)

    for word_class, suffix in enumerate(_FILE_SUFFIXES):
        data = nouns if suffix == "noun" else lines(f"data.{suffix}")
        # The licence at the top of each file is indented.
        each_row((line for line in data if line[:1] != " "), draft, read_synset)
        each_row((line for line in lines(f"index.{suffix}") if line[:1] != " "), draft, read_index)
        for form, lemma, *_ in (
            line.split() for line in lines(f"{suffix}.exc") if " " in line.strip()
        ):
            draft.irregular[form, word_class] = lemma
    each_row(lines("index.sense"), draft, read_sense_key)
    return draft
