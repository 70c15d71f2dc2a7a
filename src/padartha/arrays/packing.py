"""Nested dataclasses of arrays, to and from one flat mapping of named arrays."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any, cast

import numpy as np

from padartha.arrays import Array


def pack(value: Any, name: str) -> dict[str, Array]:
    if not is_dataclass(value):
        return {name: np.asarray(value)}
    arrays: dict[str, Array] = {}
    for field in fields(value):
        arrays |= pack(getattr(value, field.name), f"{name}.{field.name}")
    return arrays


def unpack[T](kind: type[T], arrays: Mapping[str, Array], name: str) -> T:
    if not is_dataclass(kind):
        return cast(T, arrays[name].item() if kind in (int, float, str) else arrays[name])
    parts = (unpack(cast(Any, f.type), arrays, f"{name}.{f.name}") for f in fields(kind))
    return cast(T, kind(*parts))


def write_weights(value: Any, path: Path) -> None:
    """Store learned weights as one compressed file, as the package ships them."""
    np.savez_compressed(path, allow_pickle=False, **pack(value, "weights"))


def read_weights[T](kind: type[T], path: Path) -> T:
    with np.load(path) as arrays:
        return unpack(kind, arrays, "weights")
