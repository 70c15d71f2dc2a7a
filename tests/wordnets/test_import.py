import csv
import gzip
import io
import shutil
import tarfile

import pytest
import wordnet_files as mini
from wordnet_files import imported, senses, write

import padartha
from padartha import InputError
from padartha.wordnet.draft import HYPERNYM, RELATED
from padartha.wordnet.readers.recognise import read_wordnet

BENGALI = "english-hindi-bengali-linked.tsv"


def test_cfilt_gives_words_glosses_examples_categories_and_sense_order(tmp_path):
    tagger = imported(tmp_path, "hi", mini.CFILT)
    ox = senses(tagger, "बैलों")
    assert list(ox) == ["iwn:4", "iwn:3"]
    assert ox["iwn:4"].gloss == "हल खींचने वाला पशु"
    assert ox["iwn:4"].examples == ("बैल थका", "बैल सोया")
    assert ox["iwn:4"].synonyms == ("वृषभ",)
    assert ox["iwn:4"].category == ("Noun", "Animate", "Fauna", "Mammal")
    assert ox["iwn:3"].animacy == "Hum"
    assert list(senses(tagger, "मोल लेना")) == ["iwn:14"]


def test_cfilt_relations_are_read_past_the_extra_field_of_a_lexical_one(tmp_path):
    synsets = read_wordnet(write(tmp_path, mini.CFILT), "hi").synsets
    assert synsets["iwn:4"].relations == [(HYPERNYM, "iwn:1")]
    assert synsets["iwn:15"].relations == [(RELATED, "iwn:17")]
    assert synsets["iwn:15"].categories == ["211"]


def test_an_index_that_lists_a_long_number_is_still_an_index(tmp_path):
    index = "20000000 01 01 0400 01 00000001\n" + mini.NOUN_INDEX
    draft = read_wordnet(write(tmp_path, mini.CFILT | {"database/idxnoun_txt": index}), "hi")
    assert draft.sense_order["बैल", 0] == ["iwn:4", "iwn:3"]


def test_a_cfilt_synset_may_have_no_words(tmp_path):
    write(tmp_path, {"data_txt": mini.NOUNS + "00000009 01 00 0001 1102 00000001 | \n"})
    synset = read_wordnet(tmp_path, "hi").synsets["iwn:9"]
    assert (synset.members, synset.relations) == ([], [(HYPERNYM, "iwn:1")])


def test_a_princeton_row_that_is_cut_short_is_counted(tmp_path):
    row = "00000700 02 r 01 slowly 0 001 ! 00000800\n"
    draft = read_wordnet(write(tmp_path, mini.PRINCETON | {"dict/data.adv": row}), "en")
    assert draft.skipped == {"rows that could not be read": 1}


def test_a_node_that_is_newer_than_the_known_tree_is_added(tmp_path):
    files = mini.CFILT | {"more": "00000020 01 01 गाय 0001 0400 00000900 | दूध देने वाला पशु\n"}
    cow = senses(imported(tmp_path, "hi", files), "गाय")["iwn:20"]
    assert (cow.category[-2:], cow.animacy) == (("Mammal", "Livestock"), "Nhum")


def test_a_colon_typed_for_a_visarga_does_not_end_the_gloss(tmp_path):
    row = '9\tभोर\tप्रात:काल का समय:"भोर हुई"\tnoun\n'
    dawn = senses(imported(tmp_path, "hi", {"all.hindi": row}), "भोर")["iwn:9"]
    assert (dawn.gloss, dawn.examples) == ("प्रात:काल का समय", ("भोर हुई",))


@pytest.mark.parametrize(
    ("language", "own", "foreign"),
    [("hi", "बैल", "गोरु"), ("Nepali", "गोरु", "बैल"), ("mni", "ষন", "बैल")],
)
def test_pyiwn_gives_one_language_with_the_shared_relations(tmp_path, language, own, foreign):
    files = {f"iwn_data/{name}": content for name, content in mini.PYIWN.items()}
    files["iwn_data/synsets/all.meitei"] += "1\tথৱাই\tnull\tnoun\n"
    tagger = imported(tmp_path, language, files)
    # Synset 4 has no node of its own, only its hypernym's.
    assert senses(tagger, own)["iwn:4"].category[-1] == "Fauna"
    assert not senses(tagger, foreign)


def test_pyiwn_examples_relations_and_nodes_are_split_as_pyiwn_splits_them(tmp_path):
    synsets = read_wordnet(write(tmp_path, mini.PYIWN), "hi").synsets
    assert synsets["iwn:4"].examples == ["बैल थका", "बैल सोया"]
    assert synsets["iwn:6"].relations == [(RELATED, "iwn:1"), (RELATED, "iwn:4")]
    assert synsets["iwn:6"].categories == ["37", "34"]


def test_a_language_that_the_files_lack_is_refused(tmp_path):
    write(tmp_path, mini.PYIWN)
    with pytest.raises(InputError, match=r"no file for --language ta, only for: hi, mni, ne\."):
        padartha.import_wordnet(tmp_path, "ta", tmp_path / "model")
    with pytest.raises(InputError, match=r"no file for --language mr, only for: ne\."):
        padartha.import_wordnet(tmp_path / "synsets/all.nepali", "mr", tmp_path / "model")


def test_words_in_another_script_than_the_language_are_refused(tmp_path):
    with pytest.raises(InputError, match=r"Gujarati.*--language"):
        imported(tmp_path, "hi", {"words.csv": mini.WORD_TABLE})


def test_iwn_en_borrows_the_english_gloss_only_of_a_direct_link(tmp_path):
    tagger = imported(tmp_path, *mini.FORMATS["iwn-en"])
    assert senses(tagger, "বলদ")["iwn:4"].gloss == "a draught animal"
    assert senses(tagger, "খেত")["iwn:6"].gloss == "फ़सल की ज़मीन"


@pytest.mark.parametrize("gloss", ['"হাল\nটানা পশু"', "হাল\nটানা পশু", "হাল\r\n\r\nটানা\r\nপশু", "হাল টানা পশু\n"])
def test_an_iwn_en_record_can_span_lines(tmp_path, gloss):
    text = mini.linked("bengali", "বলদ", "খেত").replace("null", gloss, 1)
    draft = read_wordnet(write(tmp_path, {BENGALI: text}), "bn")
    assert [(s.members, s.gloss) for s in draft.synsets.values()] == [
        (["বলদ"], "হাল টানা পশু"),
        (["খেত"], ""),
    ]
    assert not draft.skipped


def test_an_unclosed_quote_in_iwn_en_does_not_swallow_the_next_records(tmp_path):
    text = mini.linked("bengali", "বলদ", "খেত").replace("null", '"হাল টানা পশু', 1)
    draft = read_wordnet(write(tmp_path, {BENGALI: text}), "bn")
    assert [s.members for s in draft.synsets.values()] == [["বলদ"], ["খেত"]]


@pytest.mark.parametrize(("language", "word"), [("ta", "எருது"), ("bn", "বলদ"), ("hi", "बैल")])
def test_a_folder_of_iwn_en_files_gives_any_of_its_languages(tmp_path, language, word):
    files = {
        BENGALI: mini.linked("bengali", "বলদ", "খেত"),
        "english-hindi-tamil-linked.tsv": mini.linked("tamil", "எருது", "வயல்"),
    }
    assert read_wordnet(write(tmp_path, files), language).synsets["iwn:4"].members[0] == word


def test_a_word_with_no_part_of_speech_takes_that_of_its_synset(tmp_path):
    assert list(senses(imported(tmp_path, *mini.FORMATS["word table"]), "આખલો")) == ["iwn:4"]


def test_omw_gives_princeton_ids_and_its_licence(tmp_path):
    tagger = imported(tmp_path, "it", {"wn-data-ita.tab.gz": gzip.compress(mini.OMW.encode())})
    ox = senses(tagger, "bue")["pwn30:00000200-n"]
    assert (ox.gloss, ox.examples, ox.synonyms) == ("animale da tiro", ("il bue tira",), ("bove",))
    assert list(senses(tagger, "enorme")) == ["pwn30:00000600-a"]
    assert "CC BY 4.0" in tagger.model.manifest["sources"][0]["licence"]


def test_lmf_gives_sense_order_forms_and_categories(tmp_path):
    tagger = imported(tmp_path, *mini.FORMATS["lmf"])
    ox = senses(tagger, "bovoj")
    assert [(name, sense.animacy) for name, sense in ox.items()] == [
        ("ili:i20", "Nhum"),
        ("ili:i10", "Hum"),
    ]
    assert (ox["ili:i20"].gloss, ox["ili:i20"].examples) == ("besto kun kornoj", ("la bovo tiras",))
    assert tagger("ĉevalo").tokens[0].category == ("Noun", "Animal")


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\n", ""),
        lambda text: text.replace("<!DOCTYPE", "<!-- exported -->\n<!DOCTYPE"),
        lambda text: text.replace(" SYSTEM ", "\n  SYSTEM ").replace("http://glo", "https://glo"),
        lambda text: text.split("\n", 2)[2],
    ],
    ids=["one line", "comment", "other doctype", "no prologue"],
)
def test_lmf_is_read_whatever_its_prologue(tmp_path, change):
    draft = read_wordnet(write(tmp_path, {"eta.xml": change(mini.LMF)}), "eo")
    assert draft.synsets["ili:i20"].members == ["bovo"]


def test_lmf_with_several_lexicons_gives_that_of_the_language(tmp_path):
    head, lexicon = mini.LMF.removesuffix("</LexicalResource>\n").split("<Lexicon ")
    italian = lexicon.replace('"eo"', '"ita"').replace("eta", "pic").replace("bovo", "bue")
    write(tmp_path, {"two.xml": f"{head}<Lexicon {lexicon}<Lexicon {italian}</LexicalResource>"})
    assert read_wordnet(tmp_path, "it").synsets["ili:i20"].members == ["bue"]
    with pytest.raises(InputError, match="eo, ita"):
        read_wordnet(tmp_path, "ta")


def test_lmf_entities_are_refused(tmp_path):
    text = mini.LMF.replace('.dtd">', '.dtd" [<!ENTITY a "b">]>')
    with pytest.raises(InputError, match="entities"):
        imported(tmp_path, "eo", {"eta.xml": text})


@pytest.mark.parametrize("packed", [False, True])
def test_princeton_gives_sense_order_keys_and_irregular_forms(tmp_path, packed):
    write(tmp_path, {"wn.zip": mini.zipped(mini.PRINCETON)} if packed else mini.PRINCETON)
    source = tmp_path / "wn.zip" if packed else tmp_path
    model = padartha.import_wordnet(source, "en", tmp_path / "model")
    assert [(s.sense, s.sense_key, s.animacy) for s in senses(model, "oxen").values()] == [
        ("pwn30:00000400-n", "ox%1:18:01::", "Hum"),
        ("pwn30:00000200-n", "ox%1:05:00::", "Nhum"),
    ]
    assert senses(model, "ox")["pwn30:00000200-n"].examples == ("the ox pulls a plough",)
    assert senses(model, "person")["pwn30:00000100-n"].animacy == "Hum"
    assert list(senses(model, "enormous")) == ["pwn30:00000600-a"]


@pytest.mark.parametrize(("version", "works"), [("3.0", True), ("3.1", False)])
def test_omw_is_projected_only_from_its_own_version_of_princeton(tmp_path, version, works):
    files = {
        name: text.replace("Net 3.0", f"Net {version}") for name, text in mini.PRINCETON.items()
    }
    english = imported(tmp_path / "en", "en", files).model
    italian = imported(tmp_path / "it", *mini.FORMATS["omw"]).model
    if works:
        model = padartha.project(english, italian, tmp_path / "projected")
        assert senses(model, "contadino")["pwn30:00000300-n"].category == ("Noun", "Person")
    else:
        with pytest.raises(InputError, match="different versions"):
            padartha.project(english, italian, tmp_path / "projected")


def test_what_is_usable_of_a_faulty_row_is_kept_and_the_rest_is_reported(tmp_path, caplog):
    caplog.set_level("INFO", "padartha")
    files = {
        "synsets/all.nepali": (
            '1\tगोरु\tहलो तान्ने\tपशु:"गोरु थाक्यो"\tnoun\n'
            "2\tबारी\tnull\tnoun\n"
            "3\tघर\tबस्ने ठाउँ\tnoun\t\n"
            "4\t\tनदी\tबग्ने पानी\tnoun\n"
            "x\tरुख\tबोट\tnoun\n"
        ),
        "ontology/map": "1\t11\n2\t9999,37\n",
        "synset_relations/hypernymy.noun": "3\t3\n2\t77\n",
    }
    tagger = imported(tmp_path, "ne", files)
    assert senses(tagger, "गोरु")["iwn:1"].gloss == "हलो तान्ने पशु"
    field, house = senses(tagger, "बारी")["iwn:2"], senses(tagger, "घर")["iwn:3"]
    assert field.category_id == "37"
    assert "बारी" in field.gloss
    assert "null" not in field.gloss
    assert (house.gloss, house.examples) == ("बस्ने ठाउँ", ())
    assert senses(tagger, "नदी")["iwn:4"].gloss == "बग्ने पानी"
    for fault in ("could not be read", "to itself", "unlisted synsets", "unknown categories"):
        (what,) = [what for what in tagger.model.manifest["skipped"] if fault in what]
        assert f" 1 {what}" in caplog.text


@pytest.mark.parametrize("kind", mini.FORMATS)
@pytest.mark.parametrize(
    ("encoding", "line_end"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-8", "\r")]
)
def test_marks_and_line_ends_change_nothing(tmp_path, kind, encoding, line_end):
    language, files = mini.FORMATS[kind]
    saved = {
        name: "".join(line + line_end for line in text.splitlines()).encode(encoding)
        for name, text in files.items()
    }
    clean = read_wordnet(write(tmp_path / "clean", files), language)
    assert read_wordnet(write(tmp_path / "saved", saved), language) == clean


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize(
    ("text", "separator", "was_quoted"),
    [
        (mini.PYIWN["synsets/all.hindi"], "\t", False),
        (mini.OMW.replace("il bue", 'il "bue"'), "\t", False),
        (mini.linked("nepali", "गोरु", "बारी"), "\t", True),
        (mini.WORD_TABLE, ",", True),
    ],
    ids=["pyiwn", "omw", "iwn-en", "word table"],
)
def test_a_table_saved_by_a_spreadsheet_reads_the_same(
    tmp_path, text, separator, was_quoted, quoting
):
    before, saved = csv.QUOTE_MINIMAL if was_quoted else csv.QUOTE_NONE, io.StringIO()
    rows = csv.reader(text.splitlines(), delimiter=separator, quoting=before)
    csv.writer(saved, delimiter=separator, quoting=quoting).writerows(rows)
    write(tmp_path, {"clean": text, "saved": saved.getvalue()})
    assert read_wordnet(tmp_path / "saved", "eo") == read_wordnet(tmp_path / "clean", "eo")


def test_iwn_en_columns_are_found_by_name(tmp_path):
    text = mini.linked("nepali", "गोरु", "बारी")
    header, *rows = (["Note", *reversed(line.split("\t"))] for line in text.splitlines())
    moved = "\n".join(map("\t".join, [[f" {name.title()}" for name in header], *rows]))
    write(tmp_path, {"clean": text, "moved": moved})
    assert read_wordnet(tmp_path / "moved", "ne") == read_wordnet(tmp_path / "clean", "ne")


def test_an_empty_definition_and_a_stray_gloss_are_not_taken_for_text(tmp_path):
    omw = mini.OMW.replace("animale da tiro", "")
    write(tmp_path, {"omw": omw, "words": mini.WORD_TABLE + '"પશુ ; \\"બળદ\\"",4,"null"\n'})
    assert read_wordnet(tmp_path / "omw", "it").synsets["pwn30:00000200-n"].gloss == ""
    draft = read_wordnet(tmp_path / "words", "gu")
    assert (draft.synsets["iwn:4"].members, draft.skipped.total()) == (["બળદ", "આખલો"], 1)


def test_a_file_of_the_wordnet_that_cannot_be_decoded_is_not_passed_over(tmp_path):
    files = mini.CFILT | {"database/data_txt": mini.NOUNS.encode() + b"\xff\n"}
    with pytest.raises(InputError, match="data_txt is not valid UTF-8"):
        imported(tmp_path, "hi", files)


def test_other_files_in_the_folder_are_passed_over(tmp_path):
    others = {"manual.pdf": b"%PDF-1.4", "lib.jar": mini.zipped({"a": "b"}), "README": b"caf\xe9"}
    assert read_wordnet(write(tmp_path / "a", mini.CFILT | others), "hi") == read_wordnet(
        write(tmp_path / "b", mini.CFILT), "hi"
    )


def test_an_archive_of_another_wordnet_is_to_be_unpacked(tmp_path):
    folder = write(tmp_path / "iwn_data", mini.PYIWN)
    with tarfile.open(tmp_path / "iwn_data.tar.gz", "w:gz") as archive:
        archive.add(folder, "iwn_data")
    for path in (tmp_path / "iwn_data.tar.gz", shutil.make_archive(folder, "zip", folder)):
        with pytest.raises(InputError, match=r"iwn_data.*Unpack"):
            padartha.import_wordnet(path, "hi", tmp_path / "model")


@pytest.mark.parametrize(
    ("files", "language", "message"),
    [
        ({}, "hi", "Cannot read .*source"),
        ({"story.txt": "एक था राजा।"}, "hi", "holds no wordnet"),
        ({"a.tab": mini.OMW, "b.xml": mini.LMF}, "it", "several wordnets"),
        ({"all.nepali": "1\tnull\tnull\tnoun\n"}, "ne", "no words"),
        (mini.CFILT, "../hi", "not a language code"),
    ],
)
def test_a_mistaken_import_is_explained_and_writes_nothing(tmp_path, files, language, message):
    with pytest.raises(InputError, match=message):
        imported(tmp_path, language, files)
    assert {path.name for path in tmp_path.iterdir()} <= {"source"}


def test_an_existing_output_is_not_overwritten(tmp_path):
    write(tmp_path, {"model/notes.txt": "mine"})
    with pytest.raises(InputError, match="already exists"):
        imported(tmp_path, *mini.FORMATS["omw"])
    assert [path.name for path in (tmp_path / "model").iterdir()] == ["notes.txt"]
