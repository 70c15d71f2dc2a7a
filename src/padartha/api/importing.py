"""Building a model from a user's own wordnet."""

import re
from pathlib import Path

from padartha import files
from padartha.building import build_model
from padartha.catalog.hindi import build_hindi
from padartha.errors import InputError
from padartha.files import PathLike
from padartha.languages import canonical_code, load_language
from padartha.methods.context.weights import shipped_weights
from padartha.progress import notices
from padartha.text.detection import main_script
from padartha.wordnet.draft import IWN
from padartha.wordnet.readers.recognise import read_wordnet


def import_wordnet(source: PathLike, language: str, output: PathLike) -> Path:
    """Write a model folder from a wordnet's file, or a folder that holds its files at any depth."""
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9-]{0,34}", language):
        raise InputError(f'"{language}" is not a language code such as hi, mr or it.')
    files.refuse_existing(output)
    code = canonical_code(language)
    draft = read_wordnet(Path(source), code)
    expected = load_language(code)
    script = main_script(word for synset in draft.synsets.values() for word in synset.members)
    if script and expected.script not in ("", script):
        raise InputError(
            f"The words of {source} are in {script} script, and {expected.name} is read in "
            f"{expected.script}. Check --language; a code such as {code}-x gets plain look-up."
        )
    if (code, draft.inventory) == ("hi", IWN):
        model = build_hindi(draft)
    else:
        model = build_model(code, code, draft, shipped_weights("imported"))
    credit = {"name": Path(source).name, "licence": draft.licence or "The licence of your own copy"}
    model.with_facts(name=Path(output).name, sources=[credit, *model.manifest["sources"]]).save(
        output
    )
    wordnet = model.wordnet
    notices.info(
        "Wrote %s: %s lemmas, %s synsets.",
        output,
        f"{len(wordnet.entries):,}",
        f"{len(wordnet.synsets):,}",
    )
    if not wordnet.tree.levels[wordnet.synsets.category].any():
        hub = "hi" if draft.inventory == IWN else "en"
        notices.info(
            "For categories, run: padartha project --source %s --target %s -o DIR",
            hub,
            output,
        )
    return Path(output)
