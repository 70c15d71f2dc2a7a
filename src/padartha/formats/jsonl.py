"""JSON Lines, one sentence to a line."""

import json
from dataclasses import asdict
from json.encoder import encode_basestring
from typing import Any

import numpy as np

from padartha.arrays import Array
from padartha.formats.writer import (
    Writer,
    confidences,
    digits,
    encode,
    fragments,
    join,
    sentence_texts,
)
from padartha.labels import Description, Labels, Outcomes
from padartha.views import Expression, Span, Token

# Legal inside a JSON string, but some readers take them for line ends.
_LINE_ENDS = "\x85\u2028\u2029"


def _string(text: str) -> str:
    quoted = encode_basestring(text)
    if quoted.isprintable():
        return quoted
    for character in _LINE_ENDS:
        quoted = quoted.replace(character, f"\\u{ord(character):04x}")
    return quoted


def _fields(fields: dict[str, Any]) -> str:
    return "," + json.dumps(fields, ensure_ascii=False, separators=(",", ":"))[1:-1]


def _lexeme(text: str, lemma: str, pos: str) -> str:
    return f'{{"text":{_string(text)},"lemma":{_string(lemma)},"pos":"{pos}"'


class JsonlWriter(Writer):
    def render(self, labels: Labels) -> bytes:
        if not len(labels):
            return b""
        bounds = labels.batch.sentence_bounds
        model = _string(self.labeller.model.name)
        starts = labels.column("start").take(bounds[:-1]).tolist()
        lexemes = self.per_lexeme(labels, _lexeme)
        lexemes[bounds[:-1]] = fragments(
            [
                encode(f'{{"text":{_string(text)},"start":{start},"model":{model},"tokens":[')
                for text, start in zip(sentence_texts(labels), starts, strict=True)
            ]
        ) + lexemes.take(bounds[:-1])
        ends = fragments([b"},"]).repeat(len(labels))
        ends[bounds[1:] - 1] = self._expressions(labels)
        return join(
            lexemes,
            *digits(labels.column("start"), b',"start":', b""),
            *digits(labels.column("end"), b',"end":', b""),
            *self._outcomes(labels),
            *([self._extras(Span.whole(labels).tokens)] if self._has_extras else []),
            ends,
        )

    @property
    def _has_extras(self) -> bool:
        return self.extras.candidates or self.extras.explain

    def _label(self, number: int, label: Description) -> str:
        fields = label._asdict()
        if not self.labeller.wordnet.has_sense_keys:
            del fields["sense_key"]
        return _fields(
            fields | ({"counterpart": self.counterpart(number)} if self.extras.counterpart else {})
        )

    def _outcomes(self, outcomes: Outcomes) -> list[Array]:
        bases = fragments([b',"basis":"%s"' % basis.encode() for basis in self.labeller.bases])
        return [
            self.per_label("label", outcomes.label, self._label),
            confidences(b',"confidence":', b"", b',"confidence":null').take(outcomes.confidence),
            confidences(b',"category_confidence":', b"", b',"category_confidence":null').take(
                outcomes.category_confidence
            ),
            bases.take(outcomes.basis),
        ]

    def _extras(self, items: list[Token] | list[Expression]) -> Array:
        def extras(item: Token | Expression) -> dict[str, Any]:
            fields: dict[str, Any] = {
                "level_confidences": item.level_confidences,
                "candidates": list(map(asdict, item.candidates)),
            }
            if self.extras.explain and isinstance(item, Token):
                fields["deciding_words"] = [
                    {"text": word.text, "start": word.start, "weight": weight}
                    for word, weight in item.deciding_words
                ]
            return fields

        return fragments([encode(_fields(extras(item))) for item in items])

    def _expressions(self, labels: Labels) -> Array:
        """What closes each sentence's line. An expression cites its tokens by index."""
        found, batch = labels.expressions, labels.batch
        closings = fragments([b'}],"expressions":[]}\n']).repeat(len(batch.sentence_bounds) - 1)
        if not len(found):
            return closings
        columns = self._outcomes(found)
        if self._has_extras:
            columns.append(self._extras(Span.whole(labels).expressions))
        sentence = batch.sentence.take(found.first_token)
        listed: dict[int, list[bytes]] = {}
        for number, first, tokens, lemma, pos, outcome in zip(
            sentence.tolist(),
            batch.sentence_bounds.take(sentence).tolist(),
            found.tokens,
            found.values("lemma"),
            found.values("pos"),
            np.stack(columns, 1).tolist(),
            strict=True,
        ):
            places = [token - first for token in tokens]
            head = f'{{"tokens":{places},"lemma":{_string(lemma)},"pos":"{pos}"'
            listed.setdefault(number, []).append(encode(head) + b"".join(outcome))
        closings[list(listed)] = fragments(
            [b'}],"expressions":[%s}]}\n' % b"},".join(e) for e in listed.values()]
        )
        return closings
