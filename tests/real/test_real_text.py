"""Input cases that need a whole wordnet, and checks against treebanks and raw text."""

from collections import defaultdict
from unicodedata import normalize

import pytest
import regex

import padartha
from corpora import devset_rows, hindi_treebank, hindi_wordnet, raw_lines
from padartha.catalog.core import core_lexicon
from padartha.languages import load_language
from padartha.text.detection import detect_language
from padartha.text.keys import keys_for
from tagged import FARMER, senses, split, tsv_rows, word, written


@pytest.mark.parametrize(
    ("frame", "first", "second"),
    [("यह उसका {} है।", "राज़", "राज"), ("यह उसका {} है।", "करम", "कर्म")],
)
def test_words_that_look_alike_keep_their_own_entries(hindi, frame, first, second):
    tokens = [word(hindi, frame.format(spelling), spelling) for spelling in (first, second)]
    assert [token.lemma for token in tokens] == [first, second]
    assert set() != senses(tokens[0]) != senses(tokens[1]) != set()


def test_an_inflection_of_an_exact_match_beats_a_looser_spelling(hindi):
    assert word(hindi, "वह हँस पड़ा।", "हँस").lemma == "हँसना"
    assert "Bird" in word(hindi, "झील में एक हंस तैर रहा था।", "हंस").category


@pytest.mark.parametrize(
    ("frame", "spellings"),
    [
        ("उसने {} खरीदी।", ["\u095bमीन", "ज\u093cमीन", "जमीन"]),
        ("उसकी {} लाल है।", ["आँख", "आंख"]),
        ("वह {} बोलता है।", ["हिन्दी", "हिंदी"]),
        ("वह घर {}।", ["गयी", "गई"]),
    ],
)
def test_spellings_reach_the_same_senses_in_the_whole_wordnet(hindi, frame, spellings):
    found = [senses(word(hindi, frame.format(spelling), spelling)) for spelling in spellings]
    assert found[0]
    assert found == [found[0]] * len(spellings)


def test_the_ox_is_no_fool_and_postpositions_have_no_sense(hindi):
    assert [token.animacy for token in hindi(FARMER)][:5:2] == ["Hum", "Nhum", "Inan"]
    document = hindi("लड़के की किताब छत से ज़मीन पर गिरी।")
    assert [token.text for token in document if not token.sense] == ["की", "से", "पर", "।"]


def test_marathi_abbreviations_and_eyelash_ra(downloaded):
    marathi = padartha.load(downloaded("mr"))
    assert split(marathi, "ती प्रा. शाळेत गेली.") == [["ती", "प्रा.", "शाळेत", "गेली", "."]]
    forms = ["दर्\u200dया", "दऱ्या", "दर्या"]
    lemmas = [word(marathi, f"तिथे खोल {form} आहेत.", form).lemma for form in forms]
    assert lemmas == ["दरी", "दरी", "दर्या"]


def test_english_satellites_are_adjectives_and_modals_are_skipped(downloaded):
    english = padartha.load(downloaded("en"))
    enormous = word(english, "an enormous hall", "enormous")
    assert (enormous.pos, enormous.sense[-2:]) == ("ADJ", "-a")
    _, might, agree = english("they might agree")
    assert (might.sense, might.basis, agree.sense[-2:]) == (None, "function-word", "-v")


def test_a_real_treebank_keeps_its_columns_and_is_stable(hindi, data):
    given = (data / "treebanks/hindi-pud-100.conllu").read_text("utf-8")
    output = written(hindi, given, "conllu")
    for before, after in zip(given.split("\n"), output.split("\n"), strict=True):
        assert before.split("\t")[:9] == after.split("\t")[:9]
    assert output.count("Sense=") > 500
    assert written(hindi, output, "conllu") == output


def test_wx_agrees_with_the_treebanks_own(data):
    files = defaultdict(lambda: ([], []))
    for side, archive in enumerate(["hindi-hdtb.zip", "hindi-hdtb-wx-dev.zip"]):
        for sentence in hindi_treebank("Development", archive):
            files[sentence.document][side].append(sentence.words)
    # The treebank's copy also turns dandas and digits into ASCII, which we leave alone.
    pairs = [
        (normalize("NFC", devanagari), wx)
        for ours, theirs in files.values()
        if list(map(len, ours)) == list(map(len, theirs))
        for sentences in zip(ours, theirs, strict=True)
        for devanagari, wx in zip(*sentences, strict=True)
        if regex.fullmatch(r"[\p{L}\p{M}]+", devanagari)
    ]
    there = sum(padartha.to_wx(devanagari) == wx for devanagari, wx in pairs)
    back = sum(padartha.from_wx(wx) == devanagari for devanagari, wx in pairs)
    print(f"Of {len(pairs)} words, {there} agree in WX and {back} in Devanagari")
    assert min(there, back) > 0.999 * len(pairs) > 15_000


@pytest.mark.parametrize(
    ("code", "floor"), [("hi", 0.995), ("mr", 0.97), ("bn", 0.99), ("ta", 0.995)]
)
def test_news_is_recognised_mostly_from_one_line_and_always_from_five(data, code, floor):
    lines = [line for line in raw_lines(f"{code}-news") if line.strip()]
    right = sum(detect_language(line) == code for line in lines)
    print(f"{code}: {right} of {len(lines)} lines")
    assert right >= floor * len(lines)
    passages = ["\n".join(lines[n : n + 5]) for n in range(0, len(lines) - 5, 5)]
    assert set(map(detect_language, passages)) == {code}


def test_the_hindi_model_refuses_marathi_news_and_no_hindi_news(core, data):
    for line in raw_lines("hi-news"):
        if regex.search(r"\p{Devanagari}", line):
            core.check_language(line)
    lines = raw_lines("mr-news")
    for start in range(0, len(lines) - 5, 5):
        with pytest.raises(padartha.InputError, match="Marathi"):
            core.check_language("\n".join(lines[start : start + 5]))


@pytest.mark.parametrize(
    ("form", "animacy"), [("बच्चा", "Hum"), ("दोस्त", "Hum"), ("चिट्ठी", "Inan"), ("हिरण", "Nhum")]
)
def test_the_wordnets_misfiled_synsets_are_corrected(hindi, core, form, animacy):
    for tagger in (hindi, core):
        assert word(tagger, f"वहाँ एक {form} है।", form).animacy == animacy


def test_the_training_set_shares_no_line_with_the_development_set(data):
    training, development = (
        {raw_lines(row["source"])[int(row["line"]) - 1] for row in devset_rows(name)}
        for name in ("hi-training", "hi")
    )
    assert len(training) > 20_000
    assert training.isdisjoint(development)


def test_the_core_lexicon_cites_only_its_lemmas_own_synsets(data):
    wordnet, exact = hindi_wordnet(), keys_for(load_language("hi")).exact
    strays, misfiled = [], []
    for meaning in (meaning for meaning in core_lexicon() if meaning.synsets):
        entry = wordnet.spellings.find(exact(meaning.lemma), meaning.word_class)
        synsets = list(map(wordnet.find_synset, meaning.synsets))
        if entry < 0 or any(wordnet.find_sense(entry, synset) < 0 for synset in synsets):
            strays.append(meaning.where)
        elif wordnet.tree.ids[wordnet.synsets.category[synsets[0]]] != meaning.category:
            misfiled.append(meaning.where)
    assert (strays, misfiled) == ([], [])


@pytest.mark.parametrize("method", ["context", "first-sense", "lesk", "iwsd", "pagerank"])
def test_a_users_new_word_is_labelled_by_every_method(hindi, tmp_path, method):
    (tmp_path / "mine.tsv").write_text("झ्लोर्प\tNOUN\ta zlorp\tBird\n", "utf-8")
    tagger = padartha.load(hindi.model, method=method, lexicon=tmp_path / "mine.tsv")
    token = word(tagger, "किसान ने खेत में एक झ्लोर्प को देखा।", "झ्लोर्प")
    assert (token.gloss, token.category[-1]) == ("a zlorp", "Bird")


def test_hindi_words_get_their_marathi_counterparts(hindi, downloaded):
    marathi = downloaded("mr")
    farmer, marker, *_ = tsv_rows(written(hindi, FARMER, translate=marathi))
    (entry,) = padartha.lookup("शेतकरी", marathi, others=[])
    (sense,) = (sense for sense in entry.senses if sense.sense == farmer["sense"])
    assert farmer["counterpart"] in (entry.lemma, *sense.synonyms)
    assert marker["counterpart"] == ""
