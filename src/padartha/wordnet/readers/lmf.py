"""WN-LMF, the Global WordNet Association's XML, read with the `wn` library."""

import re
import tempfile
from pathlib import Path
from typing import Any
from xml.parsers.expat import ExpatError

from padartha import tags
from padartha.errors import InputError, needs_extra
from padartha.files import read_text
from padartha.languages import canonical_code
from padartha.wordnet.categories import LEXICOGRAPHER_FILES, lexicographer_categories
from padartha.wordnet.draft import HYPERNYM, HYPONYM, ILI, RELATED, Draft
from padartha.wordnet.readers.rows import each_row

_KINDS = {
    "hypernym": HYPERNYM,
    "instance_hypernym": HYPERNYM,
    "hyponym": HYPONYM,
    "instance_hyponym": HYPONYM,
}
_PROLOGUE = (
    '<?xml version="1.0" encoding="UTF-8"?>\n'
    '<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-{}.dtd">\n'
)


def _load(path: Path) -> list[Any]:
    with needs_extra("lmf"):
        from wn import lmf
    text = "".join(read_text(path))
    if "<!ENTITY" in text:
        raise InputError(f"{path} declares XML entities, which are not read. Expand them first.")
    # The library takes only the path of a plain file that starts with this very prologue.
    head, root, body = text.partition("<LexicalResource")
    named = re.search(r"WN-LMF-(?:relaxed-)?(\d\.\d)", head)
    prologue = _PROLOGUE.format(named[1] if named else "1.1")
    with tempfile.TemporaryDirectory() as folder:
        plain = Path(folder) / "wordnet.xml"
        plain.write_text(prologue + root + body, "utf-8")
        try:
            return list(lmf.load(plain, progress_handler=None)["lexicons"])
        except (lmf.LMFError, ExpatError, AssertionError, KeyError, ValueError) as error:
            reason = str(error.__cause__ or error) or "a required element or attribute is missing"
            raise InputError(f"{path} is not valid WN-LMF: {reason}.") from None


def read_lmf(path: Path, language: str) -> Draft:
    """Synsets are named by their interlingual index where they have one, which links wordnets."""
    lexicons = [lexicon for lexicon in _load(path) if "extends" not in lexicon]
    chosen = [
        lexicon
        for lexicon in lexicons
        if len(lexicons) == 1 or canonical_code(lexicon["language"]) == language
    ]
    if len(chosen) != 1:
        found = ", ".join(lexicon["language"] for lexicon in lexicons) or "none"
        raise InputError(
            f"{path} needs one lexicon for --language {language}; its languages are: {found}."
        )
    lexicon = chosen[0]
    synsets = lexicon.get("synsets", [])
    # "in" marks a concept that is only proposed for the index.
    linked = {s["id"]: f"{ILI}:{s['ili']}" for s in synsets if s.get("ili", "") not in ("", "in")}
    ids = {s["id"]: f"{lexicon['id']}:{s['id']}" for s in synsets} | linked
    draft = Draft(ILI if linked else lexicon["id"], lexicographer_categories())
    draft.licence = f"{lexicon['license']}, {lexicon['label']}"

    def read_synset(record: Any) -> None:
        synset = draft.synset(ids[record["id"]])
        synset.word_class = tags.CLASS_NAMES.get(record.get("partOfSpeech", ""))
        synset.gloss = " ".join(
            next((d["text"] for d in record.get("definitions", [])), "").split()
        )
        synset.examples = [
            " ".join(example["text"].split()) for example in record.get("examples", [])
        ]
        synset.categories = [
            name for name in [record.get("lexfile")] if name in LEXICOGRAPHER_FILES
        ]
        synset.relations = [
            (_KINDS.get(relation["relType"], RELATED), ids.get(relation["target"], ""))
            for relation in record.get("relations", [])
        ]

    def read_entry(record: Any) -> None:
        lemma, word_class = (
            record["lemma"]["writtenForm"],
            tags.CLASS_NAMES[record["lemma"]["partOfSpeech"]],
        )
        names = [ids[sense["synset"]] for sense in record.get("senses", [])]
        draft.sense_order.setdefault((lemma, word_class), []).extend(names)
        draft.irregular |= {
            (form["writtenForm"], word_class): lemma for form in record.get("forms", [])
        }
        for synset in map(draft.synset, names):
            synset.word_class = word_class if synset.word_class is None else synset.word_class
            synset.add_members([lemma])

    each_row(synsets, draft, read_synset)
    each_row(lexicon.get("entries", []), draft, read_entry)
    return draft
