"""What every benchmark script needs: running hone's side, timing a peer, and judging goals."""
import functools
import json
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import Any, Callable

ROOT = Path(__file__).resolve().parents[2]
DATA = ROOT / "examples" / "data"


@functools.cache
def build_with(flags: str) -> Path:
    """A build folder with only these flags. It links the peers' XGBoost, which finds their C++ runtime when run."""
    build = Path(os.environ["HONE_BUILD"]).with_name("benchmarks" + flags.replace(" ", "").replace("=", "-"))
    settings = [
        "-DHONE_BUILD_BENCHMARKS=ON",
        "-DHONE_BUILD_TESTS=OFF",
        "-DHONE_BUILD_EXAMPLES=OFF",
        "-DHONE_BUILD_COMMAND=OFF",
        f"-DCMAKE_CXX_FLAGS={flags}",
        "-DCMAKE_EXE_LINKER_FLAGS=-Wl,--allow-shlib-undefined",
        f"-DHONE_XGBOOST_LIBRARY={sys.prefix}/lib/libxgboost.so",
    ]
    subprocess.run(["cmake", "-S", ROOT, "-B", build, "-G", "Ninja", *settings], check=True, stdout=subprocess.DEVNULL)
    return build


@functools.cache
def program(name: str, flags: str | None = None) -> Path:
    """Builds benchmarks/NAME.cpp, by default with the flags of benchmarks/run."""
    build = build_with(flags) if flags else Path(os.environ["HONE_BUILD"])
    subprocess.run(["ninja", "-C", build, f"benchmark_{name}"], check=True, stdout=sys.stderr)
    return build / "benchmarks" / name


def hone(name: str, *arguments: object, flags: str | None = None) -> Any:
    """Runs benchmarks/NAME.cpp, which prints one JSON value."""
    return json.loads(subprocess.check_output([program(name, flags), *map(str, arguments)]))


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
