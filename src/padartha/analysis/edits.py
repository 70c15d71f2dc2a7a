"""The learned half of the lemmatiser: which edit turns a form, or a form's ending, into a lemma."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from padartha.arrays import Array
from padartha.arrays.hashing import hash_text
from padartha.arrays.strings import Strings
from padartha.text.keys import Keys

_ENDING_LENGTHS = range(1, 9)
_MIN_FORMS_PER_ENDING = 4
_Edit = tuple[int, str]
_NO_EDIT = (0, "")


@dataclass(frozen=True)
class LemmaEdits:
    """An edit drops some letters from the end and adds others."""

    keys: Array
    edit: Array
    dropped: Array
    added: Strings

    @cached_property
    def _edits(self) -> dict[int, _Edit]:
        edits = list(zip(self.dropped.tolist(), self.added, strict=True))
        return dict(
            zip(self.keys.tolist(), map(edits.__getitem__, self.edit.tolist()), strict=True)
        )

    def of_form(self, key: str, tag: int) -> str | None:
        """The lemma of a form that was seen in training."""
        edit = self._edits.get(hash_text(f"{tag}={key}"))
        return None if edit is None else _apply(edit, key)

    def of_ending(self, key: str, tag: int) -> str:
        """The lemma that the longest telling ending suggests."""
        edit = _NO_EDIT
        for length in _ENDING_LENGTHS[: len(key) - 1]:
            if (longer := self._edits.get(hash_text(f"{tag}-{key[-length:]}"))) is None:
                break
            edit = longer
        return _apply(edit, key)


def _apply(edit: _Edit, key: str) -> str:
    return key[: len(key) - edit[0]] + edit[1]


def _shortest_edit(key: str, lemma: str, keys: Keys) -> _Edit:
    """Differences of spelling alone are not edits: the user's spelling stays."""
    wanted = keys.loose(lemma)
    return next(
        (dropped, lemma[start:])
        for dropped in range(len(key) + 1)
        for start in range(len(lemma), -1, -1)
        if keys.loose(_apply((dropped, lemma[start:]), key)) == wanted
    )


def learn_edits(examples: Iterable[tuple[str, int, str]], keys: Keys) -> LemmaEdits:
    """From (form, tag, lemma) triples."""
    by_form: defaultdict[tuple[str, int], Counter[_Edit]] = defaultdict(Counter)
    for (form, tag, lemma), count in Counter(examples).items():
        key = keys.exact(form)
        by_form[key, tag][_shortest_edit(key, keys.exact(lemma), keys)] += count
    chosen: dict[int, _Edit] = {}
    by_ending: defaultdict[tuple[int, str], Counter[_Edit]] = defaultdict(Counter)
    for (key, tag), counts in by_form.items():
        chosen[hash_text(f"{tag}={key}")] = edit = counts.most_common(1)[0][0]
        for length in _ENDING_LENGTHS[: len(key) - 1]:
            by_ending[tag, key[-length:]][edit if edit[0] <= length else _NO_EDIT] += 1
    for (tag, ending), counts in by_ending.items():
        if counts.total() >= _MIN_FORMS_PER_ENDING:
            chosen[hash_text(f"{tag}-{ending}")] = counts.most_common(1)[0][0]
    rows = {edit: row for row, edit in enumerate(dict.fromkeys(chosen.values()))}
    return LemmaEdits(
        np.array(list(chosen), np.uint64),
        np.array([rows[edit] for edit in chosen.values()], np.int32),
        np.array([dropped for dropped, _ in rows], np.int16),
        Strings.of(added for _, added in rows),
    )
