"""Array building blocks that know nothing of language."""

from typing import Any

import numpy.typing as npt

type Array = npt.NDArray[Any]
