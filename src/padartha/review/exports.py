"""The reviewed corpus as a file that trains a model. A person's labels are kept apart."""

import re
from collections.abc import Iterator, Mapping

from padartha.errors import InputError
from padartha.formats import NO_SENSE
from padartha.formats.cfilt import CfiltWriter, cfilt_synset, cfilt_token
from padartha.formats.conllu import ConlluWriter
from padartha.formats.writer import Extras
from padartha.review.corpus import Mark
from padartha.review.state import State
from padartha.text.passages import RawText
from padartha.wordnet.tables import Wordnet

_CONLLU_WORD = re.compile(r"(?m)^\d+\t.*")
_OPENS_DOCUMENT = re.compile(r"(?:#.*\n)*?#\s*newdoc\b").match
_LABEL_KEYS = ("_", "Sense", "SenseConf", "Category", "CategoryConf", "Animacy", "Guess")
_CFILT_TOKEN = re.compile(r"(?<!\S)(\S+)#[^#\s]*#[a-z]#w(\d+)#\S+")


def export(state: State, to: str) -> Iterator[str]:
    """In `conllu` only the model's labels have a confidence; `cfilt` has only the person's."""
    if to not in ("conllu", "cfilt"):
        raise InputError(f'A review is not exported as "{to}". Choose conllu or cfilt.')
    writer = (ConlluWriter if to == "conllu" else CfiltWriter)(state.labeller, Extras())
    sentences = 0
    for (text, passage), marks in state.marks.items():
        labels = state.label((text, passage))
        if to == "cfilt":
            labels.label[:] = state.labeller.no_label
        numbered, sentences = writer.render_after(labels, sentences)
        block = numbered.decode()
        if to == "cfilt":
            yield _marked_cfilt(block, marks, state.labeller.wordnet)
            continue
        if passage == 0 and not _OPENS_DOCUMENT(block):
            yield f"# newdoc id = {' '.join(state.texts[text].name.split())}\n"
        yield _marked_conllu(block, marks, isinstance(labels.batch.passage, RawText))


def _marked_conllu(block: str, marks: Mapping[int, Mark], is_ours: bool) -> str:
    """A lemma and a part of speech that came with the text are left as they came."""
    in_order = (marks.get(token) for token in range(len(block)))

    def marked(line: re.Match[str]) -> str:
        if (mark := next(in_order)) is None:
            return line[0]
        cells = line[0].rstrip().split("\t")
        if is_ours:
            cells[2:4] = mark.answer.lemma, mark.answer.pos
        kept = [item for item in cells[9].split("|") if item.partition("=")[0] not in _LABEL_KEYS]
        return "\t".join([*cells[:9], "|".join([f"Sense={mark.answer.sense}", *kept])])

    return _CONLLU_WORD.sub(marked, block)


def _marked_cfilt(block: str, marks: Mapping[int, Mark], wordnet: Wordnet) -> str:
    def synset(name: str) -> str:
        # A label that came with the text may be a sense key.
        row = wordnet.find_synset(name)
        return cfilt_synset(wordnet.synsets.ids[row] if row >= 0 else name)

    in_order = (marks.get(token) for token in range(len(block)))

    def marked(token: re.Match[str]) -> str:
        if (mark := next(in_order)) is None or mark.answer.sense == NO_SENSE:
            return token[0]
        synsets = ",".join(map(synset, mark.answer.sense.split(",")))
        return f"{cfilt_token(token[1], mark.answer.lemma, mark.answer.pos)}{token[2]}#{synsets}"

    return _CFILT_TOKEN.sub(marked, block)
