"""Finding where sentences and paragraphs start in a row of tokens."""

import numpy as np

from padartha.arrays import Array

MAX_SENTENCE = 250

# The part that a token plays in ending a sentence.
PLAIN, LINE_END, STOP, CLOSER, QUOTE, COMMA = range(6)
_ROLES = {
    "\n": LINE_END,
    **dict.fromkeys([*"।॥.?!|۔؟", "||"], STOP),
    **dict.fromkeys("”’»)]}", CLOSER),
    **dict.fromkeys("\"'", QUOTE),
    **dict.fromkeys(",;", COMMA),
}
_OTHER_LINE_ENDS = "\r\f\x85\u2028\u2029"


def role_of(token: str) -> int:
    return _ROLES.get(token, PLAIN)


def unify_line_ends(text: str) -> str:
    """The text with every line end as LF, at the same length."""
    for line_end in _OTHER_LINE_ENDS:
        if line_end in text:
            text = text.replace("\r\n", " \n").replace(line_end, "\n")
    return text


def find_starts(roles: Array, starts: Array, ends: Array, wrapped: bool) -> tuple[Array, ...]:
    """The tokens that are not line ends; which start a sentence; which start a paragraph."""
    kept = (roles != LINE_END).nonzero()[0]
    roles = roles.take(kept)
    line_ends = kept[1:] - kept[:-1] - 1
    # A straight quote closes only when it touches what it follows.
    closes = roles == CLOSER
    closes[1:] |= (roles[1:] == QUOTE) & (starts.take(kept[1:]) == ends.take(kept[:-1]))
    closes[1:] &= line_ends <= wrapped
    positions = np.arange(len(kept))
    stopped = roles.take(np.maximum.accumulate(positions * ~closes)) == STOP
    continues = closes | (roles == STOP) | (roles == COMMA)

    new_paragraph = np.ones(len(kept), bool)
    new_paragraph[1:] = line_ends > 1
    new_sentence = np.ones(len(kept), bool)
    new_sentence[1:] = (line_ends > wrapped) | (stopped[:-1] & ~continues[1:])
    return kept, cut_long(new_sentence), new_paragraph


def sentence_starts(
    tokens: list[str], offsets: list[int], given: list[bool] | None
) -> tuple[list[int], list[bool], list[bool]]:
    """`find_starts` for another tool's tokens, among which runs of white space may be."""
    counts = np.array([unify_line_ends(t).count("\n") if t.isspace() else 1 for t in tokens], int)
    token = np.arange(len(tokens)).repeat(counts)
    roles = np.array([LINE_END if t.isspace() else role_of(t) for t in tokens], int)[token]
    starts, lengths = np.array(offsets, int)[token], np.array(list(map(len, tokens)), int)[token]
    rows, new_sentence, new_paragraph = find_starts(roles, starts, starts + lengths, wrapped=False)
    if given is not None:
        new_sentence = cut_long(
            new_paragraph | (np.diff(np.cumsum(given)[token[rows]], prepend=0) > 0)
        )
    return token[rows].tolist(), new_sentence.tolist(), new_paragraph.tolist()


def cut_long(new_sentence: Array) -> Array:
    """Start another sentence after every `MAX_SENTENCE` tokens of a long one."""
    if len(new_sentence) <= MAX_SENTENCE:
        return new_sentence
    positions = np.arange(len(new_sentence))
    depth = positions - np.maximum.accumulate(positions * new_sentence)
    return new_sentence if depth.max() < MAX_SENTENCE else np.equal(depth % MAX_SENTENCE, 0)
