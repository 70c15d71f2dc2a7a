"""A model: a manifest and named arrays, stored as a folder and mapped from it."""

import json
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from tokenize import TokenError
from typing import Any, cast

import numpy as np

from padartha.arrays import Array
from padartha.arrays.packing import pack, unpack
from padartha.errors import ModelError
from padartha.files import PathLike, whole_folder
from padartha.languages import Language, load_language
from padartha.wordnet.tables import Wordnet

FORMAT = 1
MANIFEST = "manifest.json"
_REQUIRED = {
    "name": str,
    "language": str,
    "wordnet": str,
    "method": str,
    "weights": dict,
    "sources": list,
    "notes": list,
    "files": dict,
}


class Model:
    """Immutable. Its arrays are grouped in parts: `wordnet`, and one for each kind of table."""

    def __init__(
        self, manifest: Mapping[str, Any], arrays: Mapping[str, Array], folder: Path | None = None
    ) -> None:
        self.manifest = manifest
        self.folder = folder
        self._arrays = arrays

    @classmethod
    def of(cls, name: str, language: str, wordnet: Wordnet, **facts: Any) -> Model:
        manifest = {
            "format": FORMAT,
            "name": name,
            "language": language,
            "wordnet": wordnet.inventory,
            "method": "context",
            "sources": [],
            "notes": [],
        }
        return cls(manifest | facts, pack(wordnet, "wordnet"))

    @classmethod
    def open(cls, folder: PathLike) -> Model:
        folder = Path(folder).resolve()
        manifest = read_manifest(folder)
        for name, size in manifest["files"].items():
            path = folder / f"{name}.npy"
            if not path.is_file() or path.stat().st_size != size:
                raise ModelError(
                    f"{path} is missing or truncated. Download or build the model again."
                )
        return cls(manifest, _Mapped(folder, manifest["files"]), folder)

    def save(self, folder: PathLike) -> Model:
        """Write a new folder, which appears only when it is whole."""
        with whole_folder(folder) as draft:
            sizes = {}
            for name in sorted(self._arrays):
                path = draft / f"{name}.npy"
                np.save(path, np.asarray(self._arrays[name], order="C"), allow_pickle=False)
                sizes[name] = path.stat().st_size
            manifest = json.dumps({**self.manifest, "files": sizes}, ensure_ascii=False, indent=1)
            (draft / MANIFEST).write_text(manifest + "\n", "utf-8")
        return Model.open(folder)

    @property
    def name(self) -> str:
        return str(self.manifest["name"])

    @cached_property
    def language(self) -> Language:
        language = load_language(self.manifest["language"])
        return (
            language
            if language.script
            else replace(language, script=self.manifest.get("script", ""))
        )

    @cached_property
    def wordnet(self) -> Wordnet:
        return self.part(Wordnet, "wordnet")

    def has(self, part: str) -> bool:
        return any(name.partition(".")[0] == part for name in self._arrays)

    def part[T](self, kind: type[T], name: str) -> T:
        try:
            return unpack(kind, self._arrays, name)
        except KeyError as error:
            raise ModelError(f"The model {self.name} lacks {error}. Build it again.") from None

    def with_parts(self, **parts: Any) -> Model:
        """A copy with these parts added or replaced; None removes a part."""
        added: dict[str, Array] = {}
        for name, part in parts.items():
            if part is not None:
                added |= pack(part, name)
        kept = {n: a for n, a in self._arrays.items() if n.partition(".")[0] not in parts}
        return Model(self.manifest, kept | added)

    def with_facts(self, note: str = "", **facts: Any) -> Model:
        """A copy with these manifest fields changed, and a note on how it was made."""
        notes = [n for n in self.manifest["notes"] if n != note] + [note] * bool(note)
        return Model({**self.manifest, "notes": notes, **facts}, self._arrays)

    def in_memory(self) -> Model:
        """A copy that is pickled whole, for a machine that does not have the folder."""
        return Model(self.manifest, self._arrays)

    @cached_property
    def fingerprint(self) -> str:
        """Changes when any table does."""
        checksum = 0
        for name in sorted(self._arrays):
            checksum = zlib.crc32(np.ascontiguousarray(self._arrays[name]).data, checksum)
        return f"{checksum:08x}"

    def __reduce__(self) -> tuple[Any, ...]:
        # Processes on one machine then share the mapped pages.
        if self.folder:
            return Model.open, (self.folder,)
        return Model, (self.manifest, dict(self._arrays))


def read_manifest(folder: Path) -> dict[str, Any]:
    path = folder / MANIFEST
    if not path.is_file():
        raise ModelError(f"{folder} is not a model: it has no {MANIFEST}.")
    try:
        manifest = json.loads(path.read_bytes())
        version = manifest["format"]
        if version > FORMAT:
            raise ModelError(
                f"{folder} is in model format {version}, and this Padartha reads format {FORMAT}. "
                "Upgrade Padartha."
            )
        if not all(isinstance(manifest[field], kind) for field, kind in _REQUIRED.items()):
            raise TypeError
        if not all(isinstance(source["licence"], str) for source in manifest["sources"]):
            raise TypeError
    except OSError, ValueError, KeyError, TypeError:
        raise ModelError(f"{path} is damaged. Download or build the model again.") from None
    return cast(dict[str, Any], manifest)


class _Mapped(Mapping[str, Array]):
    """Arrays that are mapped from their files when first asked for."""

    def __init__(self, folder: Path, names: Mapping[str, int]) -> None:
        self._folder = folder
        self._arrays: dict[str, Array | None] = dict.fromkeys(names)

    def __getitem__(self, name: str) -> Array:
        array = self._arrays[name]
        if array is None:
            path = self._folder / f"{name}.npy"
            try:
                array = self._arrays[name] = np.asarray(np.lib.format.open_memmap(path, "r"))
            except OSError, ValueError, TokenError:
                raise ModelError(f"{path} is damaged. Download or build the model again.") from None
        return array

    def __iter__(self) -> Iterator[str]:
        return iter(self._arrays)

    def __len__(self) -> int:
        return len(self._arrays)
