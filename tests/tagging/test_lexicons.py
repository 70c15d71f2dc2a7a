"""A user's lexicon laid over a model, and the soundness of the core lexicon."""

import re
from collections import defaultdict

import pytest

import padartha
from miniature import HINDI, model_of
from padartha import InputError, tags
from padartha.catalog.core import core_lexicon
from padartha.languages import load_language
from padartha.text.keys import keys_for
from tagged import FARMER, facts, tsv_rows, word, written

HEADER = "lemma|pos|gloss|category|share|synsets|cues"


@pytest.fixture
def lexicon(tmp_path):
    def write(*lines, name="mine.tsv", encoding="utf-8"):
        (tmp_path / name).write_bytes("\r\n".join(lines).replace("|", "\t").encode(encoding))
        return tmp_path / name

    return write


@pytest.fixture(scope="module")
def mini():
    return model_of(HINDI)


def test_a_new_word_is_found_in_its_inflected_forms(lexicon):
    tagger = padartha.load("hi-core", lexicon=lexicon(HEADER, "झ्लोर्प|NOUN|a zlorp|Bird"))
    token = word(tagger, "उसने झ्लोर्पों को देखा।", "झ्लोर्पों")
    assert (token.lemma, token.gloss, token.category[-1]) == ("झ्लोर्प", "a zlorp", "Bird")
    assert (token.sense, token.animacy) == (None, "Nhum")


def test_a_new_word_can_join_a_synset_and_take_its_category(mini, lexicon):
    tagger = padartha.load(mini, lexicon=lexicon("हलवाहा|NOUN||||iwn:5"))
    token = word(tagger, "हलवाहे ने बैल को बाँधा।", "हलवाहे")
    assert (token.sense, token.animacy) == ("iwn:5", "Hum")


def test_a_new_expression_is_found(lexicon):
    tagger = padartha.load("hi-core", lexicon=lexicon("खेत_मशीन|NOUN|tractor|Artifact"))
    assert [e.gloss for e in tagger("उसने खेत मशीनें खरीदीं।").expressions] == ["tractor"]


def test_an_entry_overrides_the_models_and_leaves_the_model_as_it_was(core, lexicon):
    before = facts(core(FARMER))
    tagger = padartha.load(core.model, lexicon=lexicon("बैल|NOUN|a brand of tractor|Artifact"))
    token = word(tagger, FARMER, "बैल")
    assert (token.gloss, token.animacy) == ("a brand of tractor", "Inan")
    assert word(tagger, FARMER, "किसान").sense == word(core, FARMER, "किसान").sense
    assert facts(padartha.load(core.model)(FARMER)) == before


def test_a_line_with_no_cues_keeps_what_tells_its_word_from_a_homograph(core, lexicon):
    tagger = padartha.load(core.model, lexicon=lexicon("सोना|NOUN|bullion||100|3045"))
    assert word(tagger, "उसने सोने का हार खरीदा।", "सोने").gloss == "bullion"
    assert word(tagger, "रात को बिस्तर पर सोने से पहले दूध पियो।", "सोने").pos == "VERB"


def test_shares_decide_alone_and_cues_decide_in_context(mini, lexicon):
    path = lexicon("हार|NOUN|defeat||70%|7|मैच टीम", "हार|NOUN|necklace||30%|8|तिजोरी, सुनार")
    tagger = padartha.load(mini, lexicon=path)
    assert word(tagger, "यह उसकी हार है।", "हार").sense == "iwn:7"
    assert word(tagger, "सुनार की तिजोरियों में एक हार है।", "हार").sense == "iwn:8"


def test_a_later_file_replaces_a_lemma_of_an_earlier_one(mini, lexicon):
    first = lexicon("बैल|NOUN|fool|||3", "खेत|NOUN|plot|||6", name="a.tsv")
    document = padartha.load(mini, lexicon=[first, lexicon("बैल|NOUN|ox|||4")])(FARMER)
    assert [document.tokens[n].gloss for n in (2, 4)] == ["ox", "plot"]


def test_a_lexicon_can_be_laid_over_a_loaded_tagger(core, lexicon):
    path = lexicon("बैल|NOUN|a brand of tractor|Artifact")
    assert tsv_rows(written(core, FARMER, lexicon=path))[2]["animacy"] == "Inan"
    (entry,) = padartha.lookup("बैल", core, lexicon=path)
    assert "a brand of tractor" in [sense.gloss for sense in entry.senses]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_lexicon_is_read_as_a_spreadsheet_saves_it(mini, lexicon, encoding):
    lines = ["Lemma|POS|Gloss|Category|Share|Synsets|Cues||", "||||||", "# mine"]
    path = lexicon(*lines, ' बैल |noun|"ox, ""bull"""|11|100|4|||', encoding=encoding)
    assert word(padartha.load(mini, lexicon=path), FARMER, "बैल").gloss == 'ox, "bull"'


@pytest.mark.parametrize(
    "lines",
    [
        ["pos|synsets|lemma|gloss", "NOUN|4|बैल|ox"],
        [f"notes|{HEADER}", "ask Asha|बैल|NOUN|ox|11|100|4"],
        [f"|{HEADER}", "0|बैल|NOUN|ox|11.0|100.0|4.0|"],
    ],
    ids=["reordered", "with notes", "from pandas"],
)
def test_the_header_says_which_column_is_which(mini, lexicon, lines):
    token = word(padartha.load(mini, lexicon=lexicon(*lines)), FARMER, "बैल")
    assert (token.gloss, token.sense, token.category_id) == ("ox", "iwn:4", "11")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("बैल,NOUN,ox,11", "tabs"),
        ("|NOUN|ox|11", "columns"),
        ("बैल|NOUN|ox|11|100|4|हल|more", "columns"),
        ("lemma|pos|gloss|category|cue", "columns"),
        ("बैल|THING|ox|11", "THING"),
        ("बैल|NOUN|ox|11|most", "most"),
        ("बैल|NOUN|ox|11|0", "share"),
        ("बैल|NOUN|ox|11|nan", "share"),
        ("बैल|NOUN|ox|11|120", "share"),
        ("बैल|NOUN|ox|", "category"),
        ("बैल|NOUN|ox|Beast", "Beast"),
        ("बैल|NOUN|ox|Fish", "Give an id"),
        ("बैल|NOUN|ox|11||999", "999"),
        ("बैल|NOUN|ox|||999", "999"),
        ("खेत|NOUN|plot again|||6", "twice"),
    ],
)
def test_a_bad_line_is_named_with_its_cause(mini, lexicon, line, cause):
    with pytest.raises(InputError, match=rf"mine\.tsv, line 3: .*{cause}"):
        padartha.load(mini, lexicon=lexicon(HEADER, "खेत|NOUN|plot|||6", line))


def test_a_missing_lexicon_is_named(mini, tmp_path):
    with pytest.raises(InputError, match=r"nowhere\.tsv"):
        padartha.load(mini, lexicon=tmp_path / "nowhere.tsv")


@pytest.fixture(scope="module")
def entries():
    exact, found = keys_for(load_language("hi")).exact, defaultdict(list)
    for meaning in core_lexicon():
        found[exact(meaning.lemma), meaning.word_class].append(meaning)
    assert len(found) >= 5000
    return list(found.values())


def test_core_entries_have_one_spelling_and_shares_that_make_a_whole(entries):
    assert [e[0].where for e in entries if len({m.lemma for m in e}) > 1] == []
    assert [e[0].where for e in entries if abs(sum(m.share for m in e) - 100) > 0.01] == []


def test_core_synsets_are_numbers_that_no_lemma_has_twice(entries):
    for entry in entries:
        ids = [synset for meaning in entry for synset in meaning.synsets]
        assert len(ids) == len(set(ids)), entry[0].where
        assert all(re.fullmatch("[1-9][0-9]{0,4}", synset) for synset in ids), entry[0].where


def test_core_meanings_have_a_gloss_and_a_category_of_the_tree(entries):
    tree = padartha.categories("hi-core")
    for meaning in (meaning for entry in entries for meaning in entry):
        assert re.search("[A-Za-z]", meaning.gloss), meaning.where
        assert meaning.category in tree, meaning.where


def test_core_categories_are_of_their_lemmas_word_class(entries):
    tree = padartha.categories("hi-core")
    roots = dict(zip(tags.WORD_CLASSES, ["Noun", "Verb", "Adjective", "Adverb"], strict=True))
    for meaning in (meaning for entry in entries for meaning in entry):
        assert tree[meaning.category][0] == roots[meaning.word_class], meaning.where


def test_rival_core_meanings_have_eight_to_twelve_cues(entries):
    rivals = [meaning for entry in entries if len(entry) > 1 for meaning in entry]
    assert [m.where for m in rivals if not 8 <= len(m.cues) <= 12] == []
