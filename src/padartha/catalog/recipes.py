"""How each named model is built from its source files."""

from collections.abc import Mapping
from pathlib import Path

from padartha.catalog.hindi import build_hindi, read_hindi
from padartha.model import Model
from padartha.progress import steps
from padartha.wordnet.readers.princeton import read_princeton


def build_named(name: str, files: Mapping[str, Path]) -> Model:
    with steps("Building", 3) as done:
        english = read_princeton(files["wordnet.zip"])
        done()
        draft = read_hindi(files, english)
        done()
        return build_hindi(draft)
