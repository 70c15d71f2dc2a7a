"""What holds for any text: offsets, round trips, and independence of batches and chunks."""

import random
import unicodedata
from itertools import pairwise

import conllu
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import padartha
from padartha.analysis import vocabulary
from padartha.files import decode, split_lines
from padartha.formats.reading import Input
from padartha.text import passages
from tagged import STORY, facts, json_lines, tsv_rows, written

WORDS = [*STORY.split(), *"सोने मैच टीम खाते झ्लोर्प शर्मा डॉ. माता-पिता ज़मीन क्\u200dया".split()]
MARKS = [*"।.?\"'”#_|=-\\\u093e\u200d\ufeff\x1c\x7f", "www.a.b/", "१२.५", "ctx_1", "🙂"]
SPACES = [" ", " ", " ", "\n", "\n\n", "\r\n", "\r\n\r\n", "\r", "\t", "\xa0", "\u2028", "\n \n"]


def texts_with(characters):
    pieces = st.one_of(*map(st.sampled_from, (WORDS, MARKS, SPACES)), characters)
    return st.lists(pieces, max_size=60).map("".join)


TEXTS = texts_with(st.characters(codec="utf-8"))
many = settings(max_examples=150)


@pytest.fixture(scope="module")
def tagger(core):
    return core.with_options(any_language=True)


def prose(seed, words, breaks=SPACES):
    chance = random.Random(seed)
    gaps = [" "] * 60 + breaks
    return "".join(chance.choice(WORDS) + chance.choice(gaps) for _ in range(words))


def pieces_of(whole, chance, longest):
    edges = [0]
    while edges[-1] < len(whole):
        edges.append(edges[-1] + chance.randint(1, longest))
    return [whole[start:end] for start, end in pairwise(edges)]


@many
@given(texts_with(st.characters() | st.just("\ud800")))
def test_offsets_slice_back_and_nothing_visible_is_lost(tagger, text):
    document = tagger(text)
    for item in (*document.tokens, *document.sentences):
        assert text[item.start : item.end] == item.text != ""
    edges = [0, *(edge for token in document for edge in (token.start, token.end)), len(text)]
    assert edges == sorted(edges)
    between = "".join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    assert all(c.isspace() or unicodedata.category(c) in ("Cc", "Cf") for c in between)


@given(st.lists(st.lists(st.sampled_from([*WORDS, *MARKS, *SPACES, "", "दो शब्द", "क\ud800"]))))
def test_given_words_are_kept_and_slice_back(tagger, sentences):
    for lemmas in (None, sentences):
        document = tagger.tag_words(sentences, lemmas)
        found = [[document.text[t.start : t.end] for t in s.tokens] for s in document.sentences]
        assert found == [words for words in sentences if words]


@many
@given(TEXTS)
def test_jsonl_and_tsv_give_offsets_into_the_input(tagger, text):
    lines = json_lines(written(tagger, text, "jsonl", input_format="text"))
    tokens = [token for line in lines for token in line["tokens"]]
    assert [text[t["start"] : t["end"]] for t in tokens] == [t.text for t in tagger(text)]
    rows = tsv_rows(written(tagger, text, input_format="text"))
    for row, token in zip(rows, tokens, strict=True):
        assert int(row["start"]) == token["start"]
        assert row["text"] in (token["text"], "'" + token["text"])


@many
@given(TEXTS)
def test_conllu_is_read_back_by_us_and_by_an_independent_parser(tagger, text):
    output = written(tagger, text, "conllu", input_format="text")
    expected = [[(t.text, t.pos, t.sense) for t in s.tokens] for s in tagger(text).sentences]
    parsed = conllu.parse(output)
    found = [[(t["form"], t["upos"], (t["misc"] or {}).get("Sense")) for t in s] for s in parsed]
    assert found == expected
    ours = Input.of("output", [output], "conllu").sentences()
    assert [list(s.words) for s in ours] == [[row[0] for row in rows] for rows in expected]

    again = written(tagger, output, "conllu", input_format="conllu")
    columns = [[line.split("\t")[:9] for line in each.split("\n")] for each in (output, again)]
    assert columns[0] == columns[1]
    assert written(tagger, again, "conllu", input_format="conllu") == again


@many
@given(TEXTS)
def test_cfilt_is_read_back_with_its_words_and_senses(tagger, text):
    output = written(tagger, text, "cfilt", input_format="text")
    read = Input.of("output", [output], None if output else "cfilt").sentences()
    assert [list(zip(s.words, s.senses, strict=True)) for s in read] == [
        [(t.text, (t.sense.removeprefix("iwn:"),) if t.sense else ()) for t in s.tokens]
        for s in tagger(text).sentences
    ]


@given(st.lists(TEXTS, max_size=5), st.integers(1, 400))
def test_piped_texts_do_not_depend_on_their_neighbours(tagger, texts, size):
    assert list(map(facts, tagger.pipe(texts, size))) == [facts(tagger(text)) for text in texts]


@pytest.mark.parametrize("wrapped", [False, True])
@pytest.mark.parametrize("to", ["jsonl", "conllu"])
def test_output_does_not_depend_on_batch_size_even_in_long_paragraphs(core, to, wrapped):
    long = prose(2, 32_000, ["\n", "\r\n"])
    assert len(long) > passages.MAX_CHARACTERS
    text = prose(1, 700) + long + prose(3, 700)
    outputs = {written(core, text, to, batch_size=n, wrapped=wrapped) for n in (1, 999, 10**9)}
    assert len(outputs) == 1


@pytest.mark.parametrize("kind", ["conllu", "cfilt"])
def test_a_corpus_does_not_depend_on_batch_size(core, kind):
    corpus = written(core, prose(1, 500) + prose(2, 9000, ["\n"]) + prose(3, 500), kind)
    assert len({written(core, corpus, "jsonl", batch_size=n) for n in (1, 999, 10**9)}) == 1


@pytest.mark.parametrize("seed", range(30))
def test_labels_do_not_depend_on_how_the_stream_is_chunked(tagger, monkeypatch, seed):
    # A small limit puts forced cuts beside line ends and blank lines of every kind.
    monkeypatch.setattr(passages, "MAX_CHARACTERS", 90)
    chance, text = random.Random(seed), prose(seed, 150, SPACES * (seed % 3))
    tagger = tagger.with_options(wrapped=seed % 2 == 1)

    def labelled(chunks, size):
        cuts = list(passages.cut_text(chunks, tagger.options.wrapped, size))
        assert "".join(cut.text for cut in cuts) == text
        columns = ("start", "sense", "confidence")
        return [
            row
            for labels in map(tagger.label, cuts)
            for row in zip(*map(labels.values, columns), strict=True)
        ]

    assert labelled(pieces_of(text, chance, 40), chance.randint(1, 90)) == labelled([text], 90)


@given(TEXTS, st.sampled_from(["utf-8-sig", "utf-16"]), st.randoms(use_true_random=False))
def test_bytes_may_arrive_in_pieces_of_any_size(text, encoding, chance):
    text = text.replace("\0", "").replace("\ufeff", "")
    chunks = decode(iter(pieces_of(text.encode(encoding), chance, 5)), "stream")
    lines = [line.encode() for line in split_lines(chunks, "stream")]
    assert lines == text.encode().splitlines(keepends=True)


def test_a_full_vocabulary_changes_nothing(core, monkeypatch):
    text = prose(4, 1500)
    expected = written(core, text, "jsonl"), [facts(core(part)) for part in text.split("\n")]
    monkeypatch.setattr(vocabulary, "MAX_FORMS", 20)
    tagger = padartha.load("hi-core")
    documents = list(tagger.pipe(text.split("\n"), 200))
    assert len({id(d._spans[0].labels.batch.vocabulary) for d in documents if len(d)}) > 5
    assert (written(tagger, text, "jsonl", batch_size=200), list(map(facts, documents))) == expected
