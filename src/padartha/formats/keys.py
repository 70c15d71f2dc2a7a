"""SemEval's key files: an instance's id, then its senses."""

from collections.abc import Iterable
from itertools import pairwise

from padartha.formats.writer import NEXT_SENTENCE, SENTENCE_NUMBER, Writer, encode
from padartha.labels import Labels
from padartha.text.passages import GivenWords


def read_keys(lines: Iterable[str]) -> dict[str, tuple[str, ...]]:
    """SemEval-2015 gives a first and a last id; a span of several words is left out."""
    keys: dict[str, tuple[str, ...]] = {}
    for instance, *senses in filter(None, map(str.split, lines)):
        if len(senses) > 1 and senses[0].rpartition(".")[0] == instance.rpartition(".")[0] != "":
            senses = senses[1:] if senses[0] == instance else []
        if senses:
            keys[instance] = (*keys.get(instance, ()), *senses)
    return keys


class KeysWriter(Writer):
    """In a format without ids, a word is named by its sentence and place."""

    def render(self, labels: Labels) -> bytes:
        passage = labels.batch.passage
        has_ids = isinstance(passage, GivenWords) and passage.sentences[0].ids is not None
        ids = passage.column("ids", None) if isinstance(passage, GivenWords) and has_ids else []
        keys, senses = labels.values("sense_key"), labels.values("sense")
        lines = []
        bounds = labels.batch.sentence_bounds.tolist()
        for first, stop in pairwise(bounds):
            lines.append(NEXT_SENTENCE)
            for token in range(first, stop):
                if (answer := keys[token] or senses[token]) and (not has_ids or ids[token]):
                    place = b"s%s.t%d" % (SENTENCE_NUMBER, token - first + 1)
                    lines.append(
                        (encode(ids[token]) if has_ids else place) + encode(f" {answer}\n")
                    )
        return b"".join(lines)
