"""Choosing a model by the text, and refusing a text that is not the model's."""

import pytest

import padartha
from padartha import InputError, ModelError
from padartha.text.detection import detect_language
from tagged import FARMER, STORY, written

MARATHI = "शेतकऱ्याने बैलाला शेतात बांधले."
BENGALI = "কৃষক মাঠে গরু বাঁধল।"


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (FARMER, "hi"),
        ("माला", "hi"),
        ("काली रात", "hi"),
        ("<p class='lead'>वह घर गया</p> https://example.org/a/b/c/d/e/f/g", "hi"),
        (MARATHI, "mr"),
        ("ती एक चांगली मुलगी होती.", "mr"),
        ("रात्री जोरदार पाऊस सुरू राहिला आणि थंडी वाढली.", "mr"),
        (BENGALI, "bn"),
        ("விவசாயி வயலில் வேலை செய்தார்.", "ta"),
        ("The farmer tied the ox.", "en"),
        ("12 + 3 🙂", None),
        ("", None),
    ],
)
def test_the_opening_tells_the_language(text, code):
    assert detect_language(text) == code


def test_hindi_gets_the_built_in_model_where_none_is_installed():
    assert padartha.load(sample=FARMER).model.name == "hi-core"


def test_a_missing_model_is_named_with_the_command_that_installs_it():
    with pytest.raises(ModelError, match=r"Marathi.*padartha download mr"):
        written(None, MARATHI)


@pytest.mark.parametrize(
    ("text", "advice"),
    [(BENGALI, "--model bn"), (MARATHI, "--model mr"), ("ladZakA Gara gayA", "--wx")],
)
def test_the_hindi_model_refuses_other_text_and_names_the_remedy(core, text, advice):
    for tag in (core, lambda t: list(core.pipe([t])), lambda t: core.tag_words([t.split()])):
        with pytest.raises(InputError, match=advice):
            tag(text)


def test_wx_with_no_model_names_the_option():
    with pytest.raises(InputError, match="--wx"):
        written(None, "ladZakA Gara gayA")


def test_the_check_can_be_switched_off(core):
    assert core.with_options(any_language=True)(BENGALI).tokens[0].basis == "foreign-word"


def test_each_file_is_checked_and_the_stray_one_is_named(tmp_path):
    (tmp_path / "a.txt").write_text(STORY, "utf-8")
    (tmp_path / "b.txt").write_text(MARATHI, "utf-8")
    with pytest.raises(InputError, match=r"b\.txt.*Marathi"):
        written(None, inputs=tmp_path)
