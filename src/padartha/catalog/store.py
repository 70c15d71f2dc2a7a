"""Where models live, and which one a name or a text means."""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

lazy import platformdirs

from padartha.errors import ModelError
from padartha.files import PathLike
from padartha.languages import known_languages
from padartha.model import MANIFEST, Model, read_manifest
from padartha.text.detection import detect_language
lazy from padartha.catalog.sources import downloadable, licences_of, sources_of

BUILT_IN = Path(__file__).parent.parent / "builtin"
CORE = "hi-core"
DEFAULT_LANGUAGE = "hi"


def home() -> Path:
    if chosen := os.environ.get("PADARTHA_HOME"):
        return Path(chosen).expanduser()

    return platformdirs.user_data_path("padartha", appauthor=False)


def _installed(name: str) -> Path | None:
    return next((f for f in (BUILT_IN / name, home() / name) if os.path.isfile(f / MANIFEST)), None)


def open_model(model: Model | PathLike) -> Model:
    """By installed name or by folder. A name wins; write `./name` for a folder."""
    if isinstance(model, Model):
        return model
    is_name = isinstance(model, str) and Path(model).name == model
    if folder := is_name and _installed(str(model)):
        return Model.open(folder)
    if os.path.isfile(Path(model) / MANIFEST):
        return Model.open(model)
    if model == CORE:
        raise ModelError(f"{CORE} is built when Padartha is installed. Install it with pip.")
    if is_name and model in known_languages():
        raise ModelError(f"The model {model} is not installed. {install_advice(str(model))}")
    if os.path.isdir(model):
        return Model.open(model)
    raise ModelError(f'There is no model or folder "{model}". `padartha models` lists the models.')


def install_advice(code: str) -> str:

    if code in downloadable():
        return f"Install it with: padartha download {code}"
    return f"Build one from a wordnet with: padartha import FILE --language {code} -o DIR"


def model_for_language(code: str) -> Model:
    """The downloaded model, or else the built-in one."""
    return open_model(_installed(code) or _installed(f"{code}-core") or code)


def model_for_text(opening: str) -> Model:
    """The model of the text's language."""
    code = detect_language(opening) or DEFAULT_LANGUAGE
    if _installed(code) or _installed(f"{code}-core"):
        return model_for_language(code)
    raise ModelError(
        f"The text looks like {known_languages()[code]['name']}, whose model is not installed. "
        f"{install_advice(code)}\nOr name a model with --model."
    )


@dataclass(frozen=True)
class ModelInfo:
    name: str
    language: str
    installed: bool
    licences: tuple[str, ...]
    folder: Path | None = None
    notes: tuple[str, ...] = ()


def list_models() -> list[ModelInfo]:
    """The installed models, then those that can be downloaded."""

    found = {}
    for manifest_path in [
        *sorted(BUILT_IN.glob(f"*/{MANIFEST}")),
        *sorted(home().glob(f"*/{MANIFEST}")),
    ]:
        folder = manifest_path.parent
        if not folder.name.startswith("."):
            try:
                manifest = read_manifest(folder)
            except ModelError as error:
                found[folder.name] = ModelInfo(folder.name, "", False, (), folder, (str(error),))
                continue
            licences = tuple(dict.fromkeys(source["licence"] for source in manifest["sources"]))
            notes = tuple(manifest["notes"])
            found[folder.name] = ModelInfo(
                folder.name, manifest["language"], True, licences, folder, notes
            )
    for code in downloadable():
        found.setdefault(code, ModelInfo(code, code, False, licences_of(sources_of(code))))
    return list(found.values())


def linked_models(model: Model) -> list[Model]:
    """An installed model for each other language that shares this one's synset ids."""
    by_language = {}
    # A downloaded model comes after the built-in one, and replaces it.
    for info in list_models():
        if info.installed and info.folder and info.language != model.language.code:
            with suppress(ModelError):
                other = Model.open(info.folder)
                if other.manifest["wordnet"] == model.manifest["wordnet"]:
                    by_language[info.language] = other
    return list(by_language.values())
