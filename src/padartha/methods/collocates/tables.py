"""What FSCL and HSCL learn: the probability of each category given each feature."""

from dataclasses import dataclass

from padartha.arrays import Array
from padartha.arrays.hashing import KeyTable

CERTAIN = 65535
SCORINGS = ("siblings", "level")
MAX_WINDOW = 100


@dataclass(frozen=True)
class CollocateTables:
    """Arrays over features end in a row of zeros, which stands for an unseen feature."""

    template: int
    window: int
    features: KeyTable
    rarity: Array  # 1 / Pr(f)
    collocates: Array  # |SOC(f)|
    column: Array  # of each node of a walk; the last column is zeros, for nodes that no sense has
    probability: Array  # Pr(cat|f), where `CERTAIN` is 1
    mean: float  # of Pr(cat|f), zeros included
