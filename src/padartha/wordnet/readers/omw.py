"""The Open Multilingual Wordnet's tab files, whose ids are Princeton WordNet 3.0's."""

from pathlib import Path

from padartha import tags
from padartha.wordnet.draft import PWN30, Draft, full_id
from padartha.wordnet.readers.rows import each_line, split_cells


def read_tab(path: Path, draft: Draft) -> None:
    def read_line(line: str) -> None:
        cells = split_cells(line)
        if cells[0].startswith("#"):
            if len(cells) > 3 and not draft.licence:
                draft.licence = f"{cells[3]}, {cells[0].lstrip('# ')}"
            return
        offset, letter = cells[0].split("-")
        word_class, kind, text = tags.CLASS_NAMES[letter], cells[1].rpartition(":")[2], cells[2]
        synset = draft.synset(full_id(PWN30, f"{int(offset):08}-{letter}"))
        synset.word_class = word_class
        # A definition or example follows its number.
        prose = " ".join(cells[2 + text.isdecimal() :])
        if kind == "lemma":
            synset.add_members([text])
        elif kind == "def":
            synset.gloss = synset.gloss or prose
        elif kind == "exe" and prose:
            synset.examples.append(prose)

    each_line(path, draft, read_line)
