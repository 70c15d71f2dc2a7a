"""HTML: text coloured by category. A file, a notebook and the review page share this rendering.

A block is readable as it stands. `assets/reader.js` adds the legend, slider, chart and details
from the data that follows each block.
"""

import json
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from html import escape
from pathlib import Path
from typing import Any
lazy from base64 import b64encode
lazy from hashlib import sha256

from padartha import tags
from padartha.formats.colours import colour_of_category
from padartha.formats.writer import Extras, Writer, encode
from padartha.labels import Labels, to_steps
from padartha.views import Span

ASSETS = Path(__file__).with_name("assets")
_OPENING = '<div class="padartha">\n'
_SYNONYMS_SHOWN = 5


@cache
def _style() -> str:
    return (ASSETS / "reader.css").read_text("utf-8")


@cache
def _script() -> str:
    return (ASSETS / "reader.js").read_text("utf-8")


def _policy() -> str:
    """Lets the file run its own style and script, and load nothing."""

    style, script = (b64encode(sha256(t.encode()).digest()).decode() for t in (_style(), _script()))
    return f"default-src 'none'; style-src 'sha256-{style}'; script-src 'sha256-{script}'"


class HtmlWriter(Writer):
    def header(self) -> bytes:
        return encode(
            '<!doctype html>\n<html lang="en" class="pd-page">\n<meta charset="utf-8">\n'
            f'<meta http-equiv="Content-Security-Policy" content="{_policy()}">\n'
            '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
            f"<title>Tagged by Padartha ({escape(self.labeller.model.name)})</title>\n"
            f"<style>{_style()}</style>\n{_OPENING}"
        )

    def render(self, labels: Labels) -> bytes:
        return encode(self.block(Span.whole(labels)))

    def footer(self) -> bytes:
        return encode(f"</div>\n<script>{_script()}</script>\n</html>\n")

    def fragment(self, spans: Iterable[Span]) -> str:
        """For a page that has the style sheet and the script already."""
        return f"{_OPENING}{''.join(map(self.block, spans))}</div>"

    def block(self, span: Span) -> str:
        if span.first == span.stop:
            return ""
        labels = span.labels
        is_word = labels.batch.is_content | (labels.category >= 0)
        rows = (is_word[span.first : span.stop].nonzero()[0] + span.first).tolist()
        data = json.dumps(self._data(span, rows), ensure_ascii=False, separators=(",", ":"))
        data = data.replace("<", "\\u003c")
        language = escape(self.labeller.model.language.code)
        return (
            f'<div class="pd-block" lang="{language}" dir="auto">{self._markup(span, rows)}</div>\n'
            f'<script type="application/json">{data}</script>\n'
        )

    def categories(self, nodes: Iterable[int]) -> dict[str, dict[str, Any]]:
        """These nodes and their ancestors by id, as the script wants them."""
        tree = self.labeller.wordnet.tree
        described = {}
        for node in sorted({*tree.paths[sorted({*nodes} - {-1})].ravel().tolist()} - {-1}):
            path = [tree.ids[above] for above in tree.paths[node].tolist() if above >= 0]
            described[path[-1]] = {
                "name": tree.names[node],
                "path": path,
                "colour": self._colours[node],
            }
        return described

    @cached_property
    def _colours(self) -> list[int]:
        return list(colour_of_category(self.labeller.wordnet).tolist())

    def sense(self, sense: int) -> dict[str, Any]:
        """A sense as the script wants it."""
        wordnet, label = self.labeller.wordnet, self.labeller.describe(sense)
        others = [s for s in wordnet.senses_in(wordnet.senses.synset[sense]) if s != sense]
        return {
            "id": label.sense,
            "gloss": label.gloss,
            "category": label.category_id,
            "synonyms": [wordnet.lemma(other) for other in others[:_SYNONYMS_SHOWN]],
            "counterparts": self.counterpart(sense),
        }

    def _markup(self, span: Span, rows: list[int]) -> str:
        batch, tree = span.labels.batch, self.labeller.wordnet.tree
        text, place, parts = batch.passage.text, int(batch.start[span.first]), []
        columns = (batch.start, batch.end, span.labels.category)
        for start, end, node in zip(*(column[rows].tolist() for column in columns), strict=True):
            look = ""
            if node >= 0:
                look = f' pd-c{self._colours[node]}" title="{escape(tree.named_paths[node][-1])}'
            before, word = escape(text[place:start]), escape(text[start:end])
            parts.append(f'{before}<span class="pd-w{look}">{word}</span>')
            place = end
        return "".join(parts) + escape(text[place : batch.end[span.stop - 1]])

    def _data(self, span: Span, rows: list[int]) -> dict[str, Any]:
        """A list for each marked-up word; `readBlock` in the script names its items."""
        labels, labeller = span.labels, self.labeller
        decision, wordnet = labels.decision, labeller.wordnet
        candidates = decision.candidates.sense.tolist()
        chances = to_steps(decision.candidate_probability).tolist()
        number = {row: n for n, row in enumerate(rows)}
        found = labels.expressions
        expression = {
            token: [lemma, label]
            for tokens, lemma, label in zip(
                found.tokens, found.values("lemma"), found.label.tolist(), strict=True
            )
            for token in tokens
            if token in number and label < labeller.first_category
        }
        senses = {label for _, label in expression.values()}
        lemma, pos, basis, category = map(labels.values, ("lemma", "pos", "basis", "category_id"))
        columns = (labels.word_of_row, labels.label, labels.confidence, labels.basis)
        words = []
        for row, levels, word, label, confidence, how in zip(
            rows,
            to_steps(labels.level_confidence[rows]).tolist(),
            *(column[rows].tolist() for column in columns),
            strict=True,
        ):
            own = decision.candidates.span(word) if word >= 0 else range(0)
            rivals = [(candidates[c], chances[c]) for c in own]
            chosen = [label, confidence] if label < labeller.first_category else None
            senses.update(sense for sense, _ in [*rivals, *([chosen] if chosen else [])])
            deciding = labels.deciding_words[word] if how == tags.BY_METHOD else []
            words.append([
                lemma[row], pos[row], basis[row], category[row], [p for p in levels if p >= 0],
                chosen, rivals, [(number[t], weight) for t, weight in deciding if t in number],
                expression.get(row),
            ])  # fmt: skip
        nodes = [*labels.category[rows].tolist(), *wordnet.senses.category[[*senses]].tolist()]
        return {
            "words": words,
            "senses": {sense: self.sense(sense) for sense in sorted(senses)},
            "categories": self.categories(nodes),
        }


def render_document(spans: Sequence[Span]) -> str:
    """For a notebook. It has no ids and styles only itself, so a page can hold any number."""
    if not spans:
        return f"{_OPENING}</div>"
    fragment = HtmlWriter(spans[0].labels.labeller, Extras()).fragment(spans)
    return f"<style>{_style()}</style>\n{fragment}\n<script>{_script()}</script>"
