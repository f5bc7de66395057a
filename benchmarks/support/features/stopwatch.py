"""What a feature is to benchmarks/features.py, and how its peer is timed."""
import dataclasses
import math
import warnings
from typing import Any, Callable

from support.harness import cpu_seconds

warnings.simplefilter("ignore")  # peers warn of experimental parts, and of fits that are cut short


class Stopwatch:
    def __init__(self) -> None:
        self.seconds: dict[str, float] = {}

    def __call__(self, phase: str, work: Callable[[], Any]) -> Any:
        """Notes the least time that `work` takes, and gives its result."""
        runs: list[float] = []
        while sum(runs) < (0.5 if len(runs) < 3 else 0.03):
            seconds, result = cpu_seconds(work)
            runs.append(seconds)
        self.seconds[phase] = min(runs)
        return result


@dataclasses.dataclass(frozen=True)
class Inputs:
    """Inputs of one kind in two sizes. `make(size)` gives the peer's; as text, that is hone's argument."""
    make: Callable[[int], Any]
    small: int
    large: int
    unit: str = "rows"
    label: str = ""

    def sized(self, small: int, large: int) -> "Inputs":
        return dataclasses.replace(self, small=small, large=large)


@dataclasses.dataclass(frozen=True)
class Feature:
    """`peer(input, stopwatch)` times the same phases as benchmarks/features_PROGRAM.cpp, and gives the same check."""
    program: str
    name: str
    inputs: Inputs
    peer: Callable[[Any, Stopwatch], float | None] | None
    order: float = 1  # the job needs time in proportion to this power of the size
    tolerance: float = 1e-6  # of the check, relative; wider where either side draws random numbers
    peer_limit: float = math.inf  # beyond this size, the peer's time is taken to grow only in proportion

    @property
    def title(self) -> str:
        return ", ".join(filter(None, (self.name, self.inputs.label)))
