"""Damaged corpora and lexicons are either read or refused with our own errors."""

import gzip
import io
import random
import re
import zipfile

import pytest

import padartha
from miniature import HINDI, model_of
from padartha.formats import OUTPUT_FORMATS
from tagged import FARMER, conllu_of, written

SAMPLES = {
    "conllu": "# newdoc id = a\n"
    + conllu_of("1-2 बैलने _ _ _", "1 बैल बैल NOUN Sense=iwn:4", "2 ने _ _ SpaceAfter=No")
    + "# newpar\n"
    + conllu_of("1 मोल _ _ Sense=iwn:7|SenseConf=0.5", "2 लिया ले VERB _", "2.1 _ _ _ _"),
    "cfilt": "ctx_1\nकिसान#किसान#n#w1#5 ने##u#w2#0\nctx_2\nहार#{हार,हारना}#n#w1#7,8\n",
    "semeval": '<?xml version="1.0"?><corpus><text id="d"><sentence id="d.s"><wf pos="X">ने</wf>'
    '<instance id="d.s.t" lemma="हार" pos="NOUN">हार</instance></sentence></text></corpus>',
    "semcor": '<contextfile><context filename="a"><p><s><wf cmd="done" pos="NN" lemma="बैल" '
    'lexsn="1:05:00::;2:1">बैल</wf><wf pn="person">राम</wf><punc>।</punc></s></p></context>'
    "</contextfile>",
}
LEXICON = (
    "हार\tNOUN\tdefeat\t43\t60\t7\tखेल मैच\nहार\tn\tchain\t\t40%\t8 9\tगला\nनया_पद\tVERB\t\t169\n"
)
JUNK = [
    *"\t\t\n\n\r #|_=<>&\"'%,;:-.0१²\x0b\x1c\x85\u2028\u200d\ufeff\u093e",
    *["", "", "\n\n", "Sense=", "SenseConf=", "&#0;", "&x;", "<s/>", "<wf/>", "</wf>", "1e-320"],
    *["9" * 5000, "क" * 300, "iwn:", "pwn30:1-n", "a%1", "PROPN", "\n# newpar\n\n"],
]


def damaged(text, chance, junk=JUNK):
    parts = re.split(r'([\t\n #|="<>])', text)
    for _ in range(chance.randint(1, 3)):
        place = chance.randrange(len(parts))
        other = chance.choice(chance.choice([junk, junk, parts]))
        parts[place] = chance.choice([other, parts[place] + other])
    return "".join(parts)


def assert_some_are_read_and_the_rest_refused(attempt, rounds):
    refused = 0
    for seed in range(rounds):
        try:
            attempt(random.Random(seed))
        except padartha.PadarthaError:
            refused += 1
        except Exception as error:
            error.add_note(f"seed {seed}")
            raise
    assert 0 < refused < rounds


@pytest.fixture(scope="module")
def mini():
    return padartha.load(model_of(HINDI), any_language=True)


@pytest.mark.parametrize("kind", SAMPLES)
def test_damaged_corpora(mini, kind):
    def attempt(chance):
        text = damaged(SAMPLES[kind], chance, [*JUNK, "\ud800", "\0"])
        to = chance.choice(OUTPUT_FORMATS)
        explain = to in ("table", "tsv", "jsonl") and chance.random() < 0.5
        written(mini, text, to, input_format=chance.choice([kind, kind, None]), explain=explain)

    assert_some_are_read_and_the_rest_refused(attempt, 500)


def test_damaged_key_files(mini, tmp_path):
    (tmp_path / "a.xml").write_text(SAMPLES["semeval"], "utf-8")

    def attempt(chance):
        (tmp_path / "a.key").write_text(damaged("d.s.t d.s.t iwn:7 8\n", chance), "utf-8")
        padartha.evaluate(tmp_path / "a.xml", mini.model, lemmas="given")

    assert_some_are_read_and_the_rest_refused(attempt, 40)


@pytest.mark.parametrize("partial", [False, True])
def test_damaged_lexicons(mini, tmp_path, partial):
    model = mini.model.with_facts(partial=partial)

    def attempt(chance):
        (tmp_path / "a.tsv").write_text(damaged(LEXICON, chance), "utf-8")
        tagger = padartha.load(model, lexicon=tmp_path / "a.tsv")
        output = written(tagger, FARMER + " उसकी हार, नया पद", "jsonl", candidates=True)
        assert "NaN" not in output

    assert_some_are_read_and_the_rest_refused(attempt, 250)


@pytest.mark.parametrize("name", ["a.gz", "a.zip"])
def test_damaged_archives(mini, tmp_path, name):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr(zipfile.ZipInfo("कथा.txt"), FARMER, zipfile.ZIP_DEFLATED)
    whole = stream.getvalue() if name == "a.zip" else gzip.compress(FARMER.encode(), mtime=0)

    def attempt(chance):
        content = bytearray(whole)
        content[chance.randrange(len(content))] = chance.choice([0, 12, 14, 255])
        (tmp_path / name).write_bytes(content)
        written(mini, inputs=tmp_path / name)

    assert_some_are_read_and_the_rest_refused(attempt, 600)
