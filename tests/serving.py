"""Fixtures for the review, server and page tests. The sentences were written for them."""

import os
import shutil
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest

import padartha
from padartha.review.session import Choice, Session
from padartha.review.store import Store, Text

STORY = (
    "किसान ने बैल को खेत में बाँधा और पेड़ के नीचे बैठकर आम खाया। "
    "इस साल बारिश अच्छी हुई, इसलिए बाग़ में बहुत फल लगे। "
    "उसकी बेटी ने बाज़ार से सोने का हार खरीदा।\n\n"
    "शाम को गाँव के मैदान में खेल हुआ। "
    "पिछली हार के बाद खिलाड़ियों ने बहुत मेहनत की थी। "
    "उन्हें मेहनत का फल मिला और सबने कप्तान को फूलों का हार पहनाया।\n\n"
    "डॉक्टर ने कहा कि रोज़ ताज़े फल खाने से शरीर स्वस्थ रहता है। "
    "बच्चों ने टोकरी से मीठे फल उठाए। "
    "दादी बोलीं कि अच्छे कर्म का फल देर से मिलता है। "
    "चुनाव में हार से नेता दुखी था।\n\n"
    "व्यापारी ने मंडी में फल और सब्ज़ियाँ बेचीं। "
    "परीक्षा का फल कल आएगा। "
    "रानी के गले में मोतियों का हार चमक रहा था।\n"
)
HOSTILE = 'किसान ने </script><img src=x onerror="window.ran=1"> <!-- आम & फल =SUM(A1) 😀 खाया।'
_QUIET = ("background-networking", "component-update", "sync", "quic")


@pytest.fixture(scope="module", autouse=True)
def home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PADARTHA_HOME", str(folder))
        yield folder


@pytest.fixture(scope="module")
def tagger(home):
    return padartha.load("hi-core")


@pytest.fixture(scope="module")
def bengali(home, tagger, tmp_path_factory):
    """A model of two words, installed as `bn`. One shares the synset of किसान in the story."""
    number = tagger(STORY).tokens[0].sense.removeprefix("iwn:")
    source = tmp_path_factory.mktemp("wordnet") / "all.bengali"
    rows = f"{number}\tকৃষক\tযে চাষ করে\tnoun\n999999\tধান\tএকটি শস্য\tnoun\n"
    source.write_text(rows, "utf-8")
    padartha.import_wordnet(source, language="bn", output=home / "bn")


@pytest.fixture
def session(tagger, tmp_path):
    with closing(Store(tmp_path / "review.sqlite")) as store:
        session = Session(tagger, store)
        session.add([Text("story", "text", STORY)])
        yield session


def choices(session, lemma, rank=0):
    """For each open word of a lemma, the same sense: the one of this rank that has an id."""
    group = session.state().queue(lemma=lemma)[0]
    sense = [*filter(None, map(session.base.model.wordnet.sense_id, group.senses))][rank]
    return [Choice(q.line.text, q.line.start, q.line.end, sense) for q in group.questions]


@contextmanager
def running(database, *arguments):
    """A real server on a free loopback port: its process and its address."""
    command = [sys.executable, "-m", "padartha", "serve", "--port", "0", "--database", database]
    environment = {name: value for name, value in os.environ.items() if name != "PADARTHA_TOKEN"}
    with subprocess.Popen(
        [*command, *arguments], stdout=subprocess.PIPE, encoding="utf-8", env=environment
    ) as process:
        try:
            line = next(line for line in process.stdout if "http://" in line)
            yield process, line.split()[-1].partition("#")[0]
        finally:
            process.kill()


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    if program is None:
        pytest.skip("Chromium is not installed")
    with playwright.sync_playwright() as driver:
        flags = [f"--disable-{feature}" for feature in _QUIET]
        with closing(driver.chromium.launch(executable_path=program, args=flags)) as chromium:
            yield chromium


@pytest.fixture
def page(browser):
    """Fails its test on a script error, a breach of the policy or a request to another host."""
    faults = []
    with closing(browser.new_context(viewport={"width": 1280, "height": 800})) as context:
        page = context.new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda m: "Content Security" in m.text and faults.append(m.text))
        own = ("http://127.0.0.1:", "file:", "blob:")
        page.on("request", lambda r: r.url.startswith(own) or faults.append(r.url))
        yield page
    assert not faults
