"""What each format reads and writes."""

import gzip
import zipfile

import conllu
import pytest

import padartha
from miniature import HINDI, model_of
from padartha import InputError
from tagged import FARMER, STORY, conllu_of, json_lines, tsv_rows, written

SEMEVAL = """<?xml version="1.0" encoding="UTF-8"?>
<corpus lang="hi"><text id="d0"><sentence id="d0.s0">
<instance id="d0.s0.t0" lemma="किसान" pos="NOUN">किसानों</instance>
<wf lemma="&amp;" pos=".">&amp;</wf>
<wf lemma="खेत" pos="NOUN">खेत</wf>
<instance id="d0.s0.t1" lemma="खरीदना" pos="VERB">खरीदे</instance>
</sentence></text></corpus>
"""


@pytest.fixture(scope="module")
def mini():
    return padartha.load(model_of(HINDI))


def miscs(output):
    return [token["misc"] or {} for sentence in conllu.parse(output) for token in sentence]


def test_tsv_has_a_header_and_one_token_a_line(mini):
    header, *lines = written(mini, "किसान ने।\nखेत").splitlines()
    assert header == "sentence\tstart\ttext\tlemma\tpos\tsense\tcategory\tanimacy\tconfidence"
    assert [line.split("\t")[:8] for line in lines[::3]] == [
        "1 0 किसान किसान NOUN iwn:5 Noun/Animate/Fauna/Mammal/Person Hum".split(),
        ["2", "10", "खेत", "खेत", "NOUN", "iwn:6", "Noun/Inanimate/Place/Physical Place", "Inan"],
    ]
    assert lines[1] == "1\t6\tने\tने\tADP\t\t\t\t"


def test_jsonl_agrees_with_the_python_interface(core):
    names = """text start end lemma pos sense gloss confidence category category_id
        category_confidence animacy basis""".split()
    text = STORY * 12
    lines, document = json_lines(written(core, text, "jsonl")), core(text)
    assert [(s["text"], s["start"], s["model"]) for s in lines] == [
        (s.text, s.start, "hi-core") for s in document.sentences
    ]
    for found, token in zip([t for s in lines for t in s["tokens"]], document, strict=True):
        expected = {name: getattr(token, name) for name in names}
        assert found == expected | {"category": token.category and list(token.category)}
    assert [(e["lemma"], e["tokens"]) for e in lines[3]["expressions"]] == [("शुरू करना", [2, 4])]


@pytest.mark.parametrize("formula", ["=SUM(A1)", "+1+1", "-2+3", "@cmd", '=LINK("x")'])
def test_a_formula_stays_text_in_a_spreadsheet(core, formula):
    given = conllu_of("1 घर _ _ _", f"2 {formula} {formula} X _")
    row = tsv_rows(written(core, given))[1]
    assert row["text"] == row["lemma"] == "'" + formula


def test_markup_stays_text_in_a_page(core):
    given = conllu_of("1 घर _ _ _", "2 <script>alert(1)</script> _ _ _")
    page = written(core, given, "html", any_language=True)
    assert "alert(1)" in page
    assert "<script>alert" not in page


def test_a_table_passes_no_control_characters_to_the_terminal(core):
    assert "\x1b" not in written(core, conllu_of("1 घर\x1b[2J _ _ _"), "table")


@pytest.mark.parametrize("lemma", ["_", "कर", "करना"])
def test_a_verbs_lemma_may_be_missing_a_stem_or_an_infinitive(core, lemma):
    given = conllu_of("1 उसने _ _ _", "2 काम _ _ _", f"3 किया {lemma} VERB _")
    assert tsv_rows(written(core, given))[2]["lemma"] == "करना"
    output = written(core, given, "conllu")
    assert conllu.parse(output)[0][2]["lemma"] == lemma
    assert miscs(output)[2]["Sense"] == core("उसने काम किया").tokens[2].sense


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_conllu_keeps_every_other_byte_and_a_second_run_changes_nothing(mini, line_end):
    given = "# newdoc id = a\n# free  comment \n" + conllu_of(
        "1-2 किसानने _ _ _",
        "1 किसान _ NOUN A=1|A=2|Flag",
        "2 ने _ _ B=1|B=2",
        "2.1 खेत खेत NOUN _",
        "3 खेत _ _ SpaceAfter=No|Z=1",
    )
    given = (given + "\n# the end").replace("\n", line_end)
    output = written(mini, given, "conllu")
    pairs = zip(given.split(line_end), output.split(line_end), strict=True)
    added = [new.removeprefix(old).rpartition("=")[0] for old, new in pairs if old != new]
    assert added == [
        "|Sense=iwn:5|Category=Noun/Animate/Fauna/Mammal/Person|Animacy=Hum|SenseConf",
        "|Sense=iwn:6|Category=Noun/Inanimate/Place/Physical_Place|Animacy=Inan|SenseConf",
    ]
    assert written(mini, output, "conllu") == output


def test_a_persons_label_is_kept_and_a_taggers_is_replaced(mini):
    given = conllu_of(
        "1 खेत _ NOUN Sense=iwn:1|SenseConf=0.2",
        "2 बैल _ NOUN Sense=iwn:3",
        "3 हार _ NOUN Sense=none",
        "4 गला _ NOUN Sense=iwn:99999",
    )
    output = written(mini, given, "conllu")
    assert output.split("\n")[1:] == given.split("\n")[1:]
    assert (output.count("Sense="), miscs(output)[0]["Sense"]) == (4, "iwn:6")
    token = json_lines(written(mini, given, "jsonl"))[0]["tokens"][1]
    assert (token["sense"], token["basis"], token["confidence"]) == ("iwn:3", "given", 1)


def test_conll_x_tags_are_understood(core):
    given = "1\tखाते\tखा\tv\tVM\t_\t0\tmain\t_\t_\n2\tपर\tपर\tpsp\tPSP\t_\t1\tlwg\t_\t_\n"
    rows = tsv_rows(written(core, given))
    assert [(row["lemma"], row["pos"]) for row in rows] == [("खाना", "VERB"), ("पर", "ADP")]


@pytest.mark.parametrize(("mark", "crosses"), [("", 1), ("# newpar\n", 0), ("# newdoc\n", 0)])
def test_context_stops_at_a_paragraph_mark(core, mark, crosses):
    before, target = conllu_of("1 गहना _ _ _", "2 पहना _ _ _"), conllu_of("1 हार _ NOUN _")
    alone, after = (miscs(written(core, t, "conllu"))[-1] for t in (target, before + mark + target))
    assert (alone != after) == crosses


def test_cfilt_is_written_and_read(mini):
    output = written(mini, "किसान ने खेत खरीदा", "cfilt")
    assert output == "ctx_1\nकिसान#किसान#n#w1#5 ने#ने#u#w2#0 खेत#खेत#n#w3#6 खरीदा#खरीदना#v#w4#14\n"
    rows = tsv_rows(written(mini, "ctx_7\nखेतों##n#w1#0 खरीदे#{खरीद,खरीदना}#v#w2#u\n"))
    assert [row["sense"] for row in rows] == ["iwn:6", "iwn:14"]


def test_semeval_instances_get_keys(mini):
    assert written(mini, SEMEVAL, "keys") == "d0.s0.t0 iwn:5\nd0.s0.t1 iwn:14\n"
    assert tsv_rows(written(mini, SEMEVAL))[1]["text"] == "&"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (conllu_of("1 घर _ _ _") + "1\tघर\t_\n", "line 3: CoNLL-U"),
        ("ctx_1\nघर#घर#n#w1#0\nघर#घर\n", "line 3: .*form#lemma"),
        (SEMEVAL[:-12], "not well-formed XML.*line 7"),
    ],
)
def test_a_broken_corpus_is_refused_with_its_line(mini, text, message):
    with pytest.raises(InputError, match=message):
        written(mini, text)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("kind", ["text", "conllu", "cfilt", "semeval"])
def test_marks_and_crlf_change_no_label(mini, tmp_path, kind, encoding):
    text = {"text": STORY, "semeval": SEMEVAL}.get(kind) or written(mini, STORY, kind)
    mark = "\ufeff" * ("16" in encoding)
    (tmp_path / "in").write_bytes((mark + text.replace("\n", "\r\n")).encode(encoding))
    saved, clean = written(mini, inputs=tmp_path / "in"), written(mini, text)
    assert [r | {"start": 0} for r in tsv_rows(saved)] == [
        r | {"start": 0} for r in tsv_rows(clean)
    ]


@pytest.mark.parametrize("kind", ["conllu", "cfilt"])
def test_files_with_marks_can_be_joined_end_to_end(mini, tmp_path, kind):
    text = written(mini, STORY, kind)
    (tmp_path / "in").write_bytes(text.encode("utf-8-sig") * 2)
    assert written(mini, inputs=tmp_path / "in") == written(mini, text * 2)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("old.txt", "café".encode("cp1252") + b" x", "not valid UTF-8"),
        ("cut.txt", FARMER.encode()[:-1], "not valid UTF-8"),
        ("wide.txt", FARMER.encode("utf-16-le"), "UTF-"),
        ("paper.pdf", b"%PDF-1.7\n", "PDF"),
        ("letter.docx", b"PK\x03\x04\x14\x00", "docx"),
        ("cut.txt.gz", gzip.compress(STORY.encode())[:-12], "Cannot read"),
        ("plain.txt.gz", STORY.encode(), "gzip"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_not_text_is_named_with_the_cause(mini, tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=cause) as caught:
        written(mini, inputs=tmp_path / name)
    assert name in str(caught.value)


def test_gzip_works_both_ways_and_the_name_chooses_the_format(mini, tmp_path):
    (tmp_path / "in.txt.gz").write_bytes(gzip.compress(STORY.encode()))
    padartha.tag(tmp_path / "in.txt.gz", tmp_path / "out.jsonl.gz", model=mini)
    output = gzip.decompress((tmp_path / "out.jsonl.gz").read_bytes())
    assert output.decode() == written(mini, STORY, "jsonl")


def test_an_archive_stands_for_its_texts_and_sentences_are_numbered_on(mini, tmp_path):
    with zipfile.ZipFile(tmp_path / "in.zip", "w") as archive:
        for name in ("b.txt", "a.txt", "README.md", "__MACOSX/._a.txt"):
            archive.writestr(name, "खेत" if name == "a.txt" else "किसान")
    rows = tsv_rows(written(mini, inputs=tmp_path / "in.zip"))
    assert [(row["sentence"], row["text"]) for row in rows] == [("1", "खेत"), ("2", "किसान")]


@pytest.mark.parametrize("to", ["jsonl", "conllu", "cfilt", "keys"])
@pytest.mark.parametrize("text", ["", " \n\n"])
def test_an_empty_input_gives_an_empty_output(mini, text, to):
    assert written(mini, text, to) == ""
