"""CoNLL-U and CoNLL-X. Labels go into the last column, and every other byte is kept."""

import re
from collections.abc import Iterable, Iterator

import numpy as np

from padartha import tags
from padartha.arrays import Array
from padartha.errors import InputError
from padartha.formats.writer import (
    NEXT_SENTENCE,
    SENTENCE_NUMBER,
    Writer,
    confidences,
    encode,
    fragments,
    join,
    sentence_texts,
)
from padartha.labels import NO_CONFIDENCE, Description, Labels
from padartha.text.passages import MAX_GIVEN_SENTENCE, GivenSentence, GivenWords

_COLUMNS = 10
_ID = re.compile(r"\d+(?:[-.]\d+)?")
_BREAK = re.compile(r"#\s*new(par|doc)\b(?:\s+id\s*=\s*(.*))?")
_MARK = re.compile(r"(?:^|\|)Sense=([^|]+)")
# What an earlier run wrote: our keys, in our order, up to a confidence.
_OURS = re.compile(
    r"\|(?:Sense=[^|]*\|)?Category=[^|]*(?:\|Animacy=[^|]*)?(?:\|Counterpart=[^|]*)?"
    r"\|(?:Sense|Category)Conf=[^|]*(?:\|Guess=Yes)?"
)
_STRAY = re.compile(r"\|Sense(?:Conf)?=[^|]*")


def _is_word(line: str) -> bool:
    return line[: line.find("\t")].isdecimal()


def read_conllu(lines: Iterable[str], name: str) -> Iterator[GivenSentence]:
    document = name
    sentence = _Sentence(new_paragraph=True)
    for number, line in enumerate(lines, 1):
        sentence.lines.append(line)
        content = line.rstrip("\r\n")
        if not content.strip() or len(sentence.lines) > 2 * MAX_GIVEN_SENTENCE:
            yield sentence.finish(document)
            # A paragraph mark that stands apart belongs to the next sentence with words.
            sentence = _Sentence(sentence.new_paragraph and not sentence.rows)
        elif content[0] == "#":
            if found := _BREAK.match(content):
                sentence.new_paragraph = True
                document = f"{name}:{found[2] or number}" if found[1] == "doc" else document
        else:
            cells = content.rstrip().split("\t")
            if len(cells) != _COLUMNS or not _ID.fullmatch(cells[0]):
                raise InputError(
                    f"{name}, line {number}: CoNLL-U needs a word number and {_COLUMNS} columns "
                    f"with tabs between; this has {len(cells)}. For plain text, add --from text."
                )
            if cells[0].isdecimal():
                sentence.rows.append(cells)
    if sentence.lines:
        yield sentence.finish(document)


class _Sentence:
    def __init__(self, new_paragraph: bool) -> None:
        self.new_paragraph = new_paragraph
        self.lines: list[str] = []
        self.rows: list[list[str]] = []

    def finish(self, document: str) -> GivenSentence:
        rows = self.rows
        senses = [_marked_senses(row[9]) if "Sense=" in row[9] else () for row in rows]
        return GivenSentence(
            [row[1] for row in rows],
            [None if row[2] == "_" else row[2] for row in rows],
            # CoNLL-X has a coarse tag where CoNLL-U has the universal one.
            [
                r[3]
                if r[3] in tags.TAG_INDEX
                else tags.universal_tag(r[4]) or tags.universal_tag(r[3])
                for r in rows
            ],
            senses,
            spaces=["SpaceAfter=No" not in row[9] for row in rows],
            document=document,
            new_paragraph=self.new_paragraph,
            keeps_senses=any(senses),
            source=self.lines,
        )


def _marked_senses(misc: str) -> tuple[str, ...]:
    found = None if "SenseConf=" in misc else _MARK.search(misc)
    return tuple(found[1].split(",")) if found else ()


def written_senses(sentence: GivenSentence) -> list[tuple[str, ...]]:
    """Each word's senses, whether a person or a tagger wrote them."""
    miscs = (line.rstrip().rpartition("\t")[2] for line in sentence.source if _is_word(line))
    return [_marked_senses(misc.replace("SenseConf=", "")) for misc in miscs]


def _value(text: str) -> str:
    return re.sub(r"[\s|]", "_", text)


def _field(text: str) -> str:
    return text if text.isprintable() and text else " ".join(text.split()) or "_"


def _lexeme(text: str, lemma: str, pos: str) -> str:
    return f"\t{_field(text)}\t{_field(lemma)}\t{pos}\t_\t_\t_\t_\t_\t"


class ConlluWriter(Writer):
    def render(self, labels: Labels) -> bytes:
        passage = labels.batch.passage
        if isinstance(passage, GivenWords) and passage.sentences[0].source:
            return self._amended(labels, passage)
        return self._written_afresh(labels) if len(labels) else b""

    def _label(self, number: int, label: Description) -> str:
        if label.category is None:
            return ""
        keys = {
            "Sense": label.sense,
            "Category": "/".join(label.category),
            "Animacy": label.animacy,
            "Counterpart": self.counterpart(number),
        }
        written = "".join(f"{key}={_value(value)}|" for key, value in keys.items() if value)
        return written + ("SenseConf=" if label.sense else "CategoryConf=")

    def _misc(self, labels: Labels) -> tuple[Array, Array]:
        """Our keys for each token, in two parts; both are empty where there is no label."""
        confidence = confidences(b"", b"", b"").take(labels.label_confidence)
        guessed = labels.basis == tags.GUESS
        confidence[guessed] = confidences(b"", b"|Guess=Yes", b"").take(
            labels.label_confidence[guessed]
        )
        return self.per_label("label", labels.label, self._label), confidence

    def _written_afresh(self, labels: Labels) -> bytes:
        batch = labels.batch
        firsts, lasts = batch.sentence_bounds[:-1], batch.sentence_bounds[1:] - 1
        place = np.arange(len(labels)) - firsts.take(batch.sentence)
        numbers = fragments([b"%d" % (n + 1) for n in range(place.max() + 1)]).take(place)
        opens_paragraph = np.diff(batch.paragraph.take(firsts), prepend=0) > 0
        opens_paragraph[0] = batch.passage.opens_paragraph
        head = NEXT_SENTENCE + b"# sent_id = " + SENTENCE_NUMBER + b"\n# text = "
        numbers[firsts] = fragments(
            [
                b"# newpar\n" * opens + head + encode(_field(text)) + b"\n1"
                for opens, text in zip(
                    opens_paragraph.tolist(), sentence_texts(labels), strict=True
                )
            ]
        )
        joined = np.append(batch.end[:-1] == batch.start[1:], False)
        is_last = np.zeros(len(labels), bool)
        is_last[lasts] = True
        labelled = labels.label_confidence != NO_CONFIDENCE
        misc = (b"_", b"SpaceAfter=No", b"", b"|SpaceAfter=No")
        endings = fragments([text + end for end in (b"\n", b"\n\n") for text in misc])
        ending = endings.take(joined + 2 * labelled + 4 * is_last)
        return join(numbers, self.per_lexeme(labels, _lexeme), *self._misc(labels), ending)

    def _amended(self, labels: Labels, passage: GivenWords) -> bytes:
        label, confidence = self._misc(labels)
        ours = iter((label + confidence).tolist())
        is_given = iter((labels.basis == tags.GIVEN).tolist())
        lines = []
        for sentence in passage.sentences:
            for line in sentence.source:
                if _is_word(line):
                    added = next(ours)
                    lines.append(line if next(is_given) else _with_misc(line, added.decode()))
                else:
                    lines.append(line)
        return encode("".join(lines))


def _with_misc(line: str, added: str) -> str:
    has_ours = "Conf=" in line
    if not added and not has_ours:
        return line
    content = line.rstrip()
    columns, _, misc = content.rpartition("\t")
    kept = "" if misc == "_" else "|" + misc
    if has_ours:
        kept = _OURS.sub("", kept)
        kept = _STRAY.sub("", kept) if "|SenseConf=" in kept else kept
    # Ours go before a closing SpaceAfter, as in a file that we wrote afresh.
    before, space = (kept[:-14], kept[-14:]) if kept.endswith("|SpaceAfter=No") else (kept, "")
    misc = (before + ("|" + added if added else "") + space)[1:]
    return f"{columns}\t{misc or '_'}{line[len(content) :]}"


def marked_conllu(sentences: Iterable[GivenSentence]) -> Iterator[str]:
    """Sentences as CoNLL-U, their marked senses written as a person's labels."""
    document = None
    for sentence in sentences:
        if sentence.document != document:
            document = sentence.document
            yield f"# newdoc id = {_field(document)}\n"
        elif sentence.new_paragraph:
            yield "# newpar\n"
        senses = sentence.senses or [()] * len(sentence.words)
        for number, ((word, lemma, tag), marked) in enumerate(
            zip(sentence.triples(), senses, strict=True), 1
        ):
            misc = f"Sense={','.join(marked)}" if marked else "_"
            yield f"{number}{_lexeme(word, lemma or '_', tag or '_')}{misc}\n"
        yield "\n"
