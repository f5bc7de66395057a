"""What every benchmark script needs: running hone's side, timing a peer, and judging goals."""
import functools
import json
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import Any, Callable

DATA = Path(__file__).resolve().parents[2] / "examples" / "data"


@functools.cache
def program(name: str) -> Path:
    """Builds benchmarks/NAME.cpp."""
    build = Path(os.environ["HONE_BUILD"])
    subprocess.run(["ninja", "-C", build, f"benchmark_{name}"], check=True, stdout=sys.stderr)
    return build / "benchmarks" / name


def hone(name: str, *arguments: object) -> Any:
    """Runs benchmarks/NAME.cpp, which prints one JSON value."""
    return json.loads(subprocess.check_output([program(name), *map(str, arguments)]))


def cpu_seconds(work: Callable[[], Any]) -> tuple[float, Any]:
    """CPU time and result. CPU time varies less than wall time on a shared machine."""
    start = time.process_time()
    result = work()
    return time.process_time() - start, result


class Goals:
    """Prints each figure beside its goal. `finish` exits with 1 if any was missed."""

    def __init__(self) -> None:
        self.missed = 0

    def at_least(self, what: str, figure: float, goal: float) -> None:
        self._judge(what, figure, f">= {goal:.4g}", figure >= goal)

    def at_most(self, what: str, figure: float, goal: float) -> None:
        self._judge(what, figure, f"<= {goal:.4g}", figure <= goal)

    def finish(self) -> None:
        sys.exit(1 if self.missed else 0)

    def _judge(self, what: str, figure: float, goal: str, met: bool) -> None:
        self.missed += not met
        print(f"{what:72}{figure:11.4g}  goal {goal:14}{'met' if met else 'MISSED'}", flush=True)
