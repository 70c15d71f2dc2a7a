"""`--to html` and a document's display in a notebook."""

# Fixtures are imported, and then used by name.
# ruff: noqa: F401, F811

import io
import json
import re
from dataclasses import replace
from html import unescape

import numpy as np
import pytest

import padartha
from padartha.formats.colours import colour_of_category
from padartha.formats.html import ASSETS
from padartha.wordnet.categories import CategoryTree, class_roots, lexicographer_categories
from serving import HOSTILE, STORY, bengali, browser, home, page, tagger


def as_html(tagger, text, **options):
    output = io.BytesIO()
    padartha.tag(None, output, text=text, model=tagger, to="html", **options)
    return output.getvalue().decode()


def blocks(html):
    return re.findall(r'(?s)<div class="pd-block".*?</script>', html)


def shown_text(html):
    return [unescape(re.sub(r"<[^>]*>", "", b.partition("</div>")[0])) for b in blocks(html)]


def test_file_and_notebook_share_their_markup(tagger):
    assert blocks(as_html(tagger, STORY)) == blocks(tagger(STORY)._repr_html_()) != []


def test_text_is_kept_and_stays_text(tagger):
    html = as_html(tagger, HOSTILE)
    assert shown_text(html) == [HOSTILE]
    assert "<img" not in html


def test_a_block_for_each_passage(tagger):
    texts = shown_text(as_html(tagger, STORY, batch_size=100))
    assert len(texts) > 1
    assert "\n\n".join(texts) == STORY.strip()


def test_piped_documents_show_only_their_own_words(tagger):
    texts = ["किसान आया।", "", "उसने काम शुरू किया।"]
    shown = [shown_text(document._repr_html_()) for document in tagger.pipe(texts)]
    assert shown == [[texts[0]], [], [texts[2]]]
    assert blocks(tagger("")._repr_html_()) == blocks(as_html(tagger, "")) == []


@pytest.mark.parametrize("options", [{"method": "first-sense"}, {"min_confidence": 0.95}])
def test_data_agrees_with_the_tokens(tagger, options):
    document = tagger.with_options(**options)(STORY)
    data = json.loads(re.search(r'json">(.*)</script>', document._repr_html_())[1])
    senses = [data["senses"][str(word[5][0])]["id"] for word in data["words"] if word[5]]
    assert senses == [token.sense for token in document if token.gloss]


@pytest.mark.parametrize(
    ("nodes", "wanted"), [(lexicographer_categories(), 12), (class_roots(), 4)]
)
def test_any_tree_gets_colours(tagger, nodes, wanted):
    wordnet = tagger.model.wordnet
    senses = replace(wordnet.senses, category=np.arange(500) % len(nodes))
    colours = colour_of_category(replace(wordnet, tree=CategoryTree.of(nodes), senses=senses))
    assert set(colours.tolist()) == set(range(wanted))
    assert f".pd-c{wanted - 1} " in (ASSETS / "reader.css").read_text("utf-8")


def test_file_works_alone(page, tagger, bengali, tmp_path):
    path = tmp_path / "story.html"
    path.write_text(as_html(tagger, STORY + HOSTILE, translate="bn", batch_size=100), "utf-8")
    page.goto(path.as_uri())
    page.locator(".pd-w").first.click()
    assert "কৃষক" in page.inner_text(".pd-details")
    assert page.evaluate("window.ran") is None
    fills = "chips => chips.map(chip => getComputedStyle(chip).backgroundColor)"
    colours = page.locator(".pd-legend .pd-chip").evaluate_all(fills)
    assert len(set(colours)) == len(colours) > 8


def test_slider_withholds_what_min_confidence_does(page, tagger):
    page.set_content(tagger(STORY)._repr_html_())
    page.fill(".pd-slider input", "90")
    strict = tagger.with_options(min_confidence=0.9)(STORY)
    senses = sum(token.gloss is not None for token in strict)
    broad = sum(token.gloss is None and token.category is not None for token in strict)
    assert f"{senses} with a sense, {broad} with only" in page.inner_text(".pd-slider")


def test_notebook_displays_do_not_clash(page, tagger):
    page.set_content(tagger(STORY)._repr_html_() + tagger("रानी आई।")._repr_html_() * 2)
    assert page.locator(".pd-layout").count() == 3
    page.locator(".padartha").nth(1).locator(".pd-w").first.click()
    lemmas = [
        root.locator(".pd-lemma").all_inner_texts() for root in page.locator(".padartha").all()
    ]
    assert lemmas == [[], ["रानी"], []]
