"""Words, sentences, spellings, lemmas and expressions of raw Hindi."""

import pytest

import padartha
from padartha.languages import load_language
from padartha.text.keys import keys_for
from tagged import FARMER, senses, split, word


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("किताबें", "किताबें"),
        ("वह आया।वह गया॥", "वह आया । ¶ वह गया ॥"),
        ("वह आया. वह गया.", "वह आया . ¶ वह गया ."),
        ("वह आया|वह गया||", "वह आया | ¶ वह गया ||"),
        ("वह आया\nवह गया", "वह आया ¶ वह गया"),
        ("वह आया\rवह गया", "वह आया ¶ वह गया"),
        ("क्या?! वह गया।", "क्या ? ! ¶ वह गया ।"),
        ('उसने कहा, "चलो।" सब चले।', 'उसने कहा , " चलो । " ¶ सब चले ।'),
        ('वह आया। "चलो।"', 'वह आया । ¶ " चलो । "'),
        ("डॉ. शर्मा आए।", "डॉ. शर्मा आए ।"),
        ("१२.५ किलो", "१२.५ किलो"),
        ("नाम: राम", "नाम : राम"),
        ("“घर”", "“ घर ”"),
        ("माता-पिता", "माता-पिता"),
        ("धीरे-धीरे", "धीरे-धीरे"),
        ("बैल-किताब", "बैल - किताब"),
        ("वह\u00a0घर\tगया\u200b।", "वह घर गया ।"),
    ],
)
def test_text_is_split_into_sentences_and_words(core, text, expected):
    assert split(core, text) == [sentence.split() for sentence in expected.split("¶")]


def test_wrapped_text_ends_sentences_only_at_stops_and_blank_lines(core):
    found = split(core.with_options(wrapped=True), "वह घर\r\nगया। शीर्षक\r\n\r\nनया")
    assert found == [["वह", "घर", "गया", "।"], ["शीर्षक"], ["नया"]]


def test_a_hyphenated_word_is_labelled_whole_if_listed_and_else_by_its_parts(core):
    document = core("माता-पिता धीरे-धीरे चले और बैल-किताब लाए।")
    assert {"माता-पिता", "धीरे-धीरे", "बैल", "किताब"} <= {t.text for t in document if t.sense}


@pytest.mark.parametrize(
    ("alien", "reason"),
    [
        ("https://example.org/a-b?c=1&d=2.5", "address"),
        ("ram.k@example.org", "address"),
        ("👨\u200d👩\u200d👧", "symbol"),
        ("🇮🇳", "symbol"),
        ("well-known", "foreign-word"),
        ("computer", "foreign-word"),
    ],
)
def test_what_is_not_hindi_is_kept_whole_with_the_reason(core, alien, reason):
    token = word(core, f"उसने घर में देखा {alien}।", alien)
    assert (token.sense, token.category, token.basis) == (None, None, reason)


@pytest.mark.parametrize(
    ("frame", "spellings"),
    [
        ("उसने {} खरीदी।", ["\u095bमीन", "ज\u093cमीन", "जमीन"]),
        ("उसकी {} लाल है।", ["आँख", "आंख"]),
        ("वह {} बोलता है।", ["हिन्दी", "हिंदी"]),
        ("वह घर {}।", ["गयी", "गई"]),
        ("उसने {} खाया।", ["अ\u093eम", "आम"]),
    ],
)
def test_spellings_of_one_word_reach_the_same_senses(core, frame, spellings):
    found = []
    for spelling in spellings:
        text = frame.format(spelling)
        token = word(core, text, spelling)
        assert (token.start, token.end) == (frame.index("{"), frame.index("{") + len(spelling))
        found.append(senses(token))
    assert found[0]
    assert found == [found[0]] * len(spellings)


@pytest.mark.parametrize(
    ("code", "typed", "meant"),
    [("hi", "अ\u093eम", "आम"), ("hi", "क्\u200dया", "क्या"), ("mr", "दर्\u200dया", "दऱ्या")],
)
def test_ways_of_typing_a_word_share_its_exact_key(code, typed, meant):
    keys = keys_for(load_language(code))
    assert keys.exact(typed) == keys.exact(meant)


def test_laughing_and_the_swan_stay_apart(core):
    assert word(core, "वह हँस पड़ा।", "हँस").lemma == "हँसना"
    assert "Bird" in word(core, "झील में एक हंस तैर रहा था।", "हंस").category


@pytest.mark.parametrize(
    ("wx", "devanagari"),
    [
        ("ladZakA", "लड़का"),
        ("dOYktara", "डॉक्टर"),
        ("AzKa", "आँख"),
        ("kqRNa", "कृष्ण"),
        ("jagaw", "जगत्"),
    ],
)
def test_wx_converts_both_ways(wx, devanagari):
    assert padartha.from_wx(wx) == devanagari
    assert padartha.to_wx(devanagari) == wx


def test_wx_reads_a_precomposed_nukta_and_keeps_the_danda():
    assert padartha.to_wx("ल\u095cका। 12") == "ladZakA। 12"


def test_wx_text_gets_the_labels_of_its_devanagari(core):
    document = core.with_options(wx=True)("kisAna ne bEla ko Kewa meM bAzXA।")
    assert [t.sense for t in document] == [t.sense for t in core(FARMER)]
    assert document.tokens[6].lemma == "bAzXanA"


def test_inflected_words_get_their_lemmas(core):
    document = core("लड़कियों ने किताबें पढ़ीं और घर गईं।")
    assert [t.lemma for t in document if t.sense] == ["लड़की", "किताब", "पढ़ना", "घर", "जाना"]


@pytest.mark.parametrize(
    ("text", "lemma", "pos"), [("बैंक के खाते", "खाता", "NOUN"), ("वे रोटी खाते हैं", "खाना", "VERB")]
)
def test_context_tells_a_noun_from_a_verb(core, text, lemma, pos):
    token = word(core, text, "खाते")
    assert (token.lemma, token.pos) == (lemma, pos)


@pytest.mark.parametrize("postposition", ["से", "की", "पर"])
def test_a_postposition_gets_no_sense(core, postposition):
    token = word(core, "लड़के की किताब छत से ज़मीन पर गिरी।", postposition)
    assert (token.pos, token.sense, token.basis) == ("ADP", None, "function-word")


def test_an_auxiliary_gets_no_sense(core):
    token = word(core, "वह खाना खा गया।", "गया")
    assert (token.pos, token.sense) == ("AUX", None)


def test_a_conjunct_verb_is_found_across_a_gap(core):
    (expression,) = core("उसने काम शुरू नहीं किया।").expressions
    assert expression.lemma == "शुरू करना"
    assert [token.text for token in expression.tokens] == ["शुरू", "किया"]
    assert expression.sense not in (None, *(token.sense for token in expression.tokens))


def test_an_expression_does_not_cross_sentences(core):
    assert core("काम शुरू\nकिया।").expressions == []


def test_farmer_ox_and_field_get_their_categories(core):
    farmer, _, ox, _, field, *_ = core(FARMER)
    assert (farmer.category[-1], farmer.animacy) == ("Person", "Hum")
    assert ("Mammal" in ox.category, ox.animacy) == (True, "Nhum")
    assert ("Place" in field.category, field.animacy) == (True, "Inan")


def test_an_unknown_word_is_kept_with_the_reason(core):
    token = word(core, "उसने झ्लोर्प खरीदा।", "झ्लोर्प")
    assert (token.sense, token.confidence) == (None, None)
    assert token.basis == ("guess" if token.category else "unknown-word")
