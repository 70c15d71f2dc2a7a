"""How each named model is built from its source files."""

from collections.abc import Mapping
from pathlib import Path

from padartha.catalog.english import plain_english, train_english
from padartha.catalog.hindi import build_hindi, read_hindi
from padartha.formats.reading import open_inputs
from padartha.learning.linked_models import link_wordnet, project_model
from padartha.model import Model
from padartha.progress import steps
from padartha.wordnet.readers.princeton import read_princeton
from padartha.wordnet.readers.recognise import read_wordnet


def build_named(name: str, files: Mapping[str, Path], own_file: Path) -> Model:
    """`own_file` holds the language's own wordnet, where it is projected from Hindi."""
    with steps("Building", 3 if name in ("en", "hi") else 4) as done:
        english = read_princeton(files["wordnet.zip"])
        done()
        if name == "en":
            plain = plain_english(english)
            done()
            semcor = [
                s for source in open_inputs([files["semcor.zip"]]) for s in source.sentences()
            ]
            return train_english(plain, semcor)
        draft = read_hindi(files, english)
        done()
        # Built afresh, so that the result does not depend on what is installed.
        hindi = build_hindi(draft)
        if name == "hi":
            return hindi
        done()
        return project_model(hindi, *link_wordnet(hindi, read_wordnet(own_file, name), name))
