"""How long g++ -O2 takes over two programs, as multiples of what it takes over the libraries' headers alone."""
import os
import resource
import subprocess
from pathlib import Path

from support.harness import Goals

ROOT = Path(__file__).resolve().parents[1]
ROUNDS = 3


def including(*headers: str) -> str:
    return "".join(f"#include <{header}>\n" for header in headers)


LIBRARIES = including("Eigen/Dense", "fmt/format.h", "nlohmann/json.hpp")
README = (ROOT / "README.md").read_text().split("```cpp")[1].split("```")[0]
SEARCH = """int main() {
  fmt::print("{}\\n", hone::minimize([](double x) { return (x - 2) * (x - 2); }, hone::Real{-10, 10}).best().value);
}"""

# The source, and its goals with hone::compiled and header-only.
PROGRAMS = {
    "the README's program": (README, 3, 21),
    "a one-line search, hone.hpp": (including("hone/hone.hpp") + SEARCH, 2, 10),
    "a one-line search, minimize.hpp": (including("hone/minimize.hpp") + SEARCH, 2, 10),
}


def seconds_to_compile(source: str, *flags: str) -> float:
    """CPU time, with the kernel's share."""
    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = spent()
    subprocess.run([os.environ.get("CXX", "g++"), "-std=c++20", "-O2", "-pthread", f"-I{ROOT}/include",
                    "-I/usr/include/eigen3", *flags, "-x", "c++", "-c", "-", "-o", os.devnull],
                   input=source, text=True, check=True)
    return spent() - before


def multiple(source: str, *flags: str) -> float:
    """Of the least times. The two take turns, so that a machine whose speed drifts treats them alike."""
    libraries, own = zip(*((seconds_to_compile(LIBRARIES), seconds_to_compile(source, *flags)) for _ in range(ROUNDS)))
    return min(own) / min(libraries)


print(f"Eigen, fmt and nlohmann/json, included and unused: {seconds_to_compile(LIBRARIES):.2f} s")
goals = Goals()
for name, (source, compiled, header_only) in PROGRAMS.items():
    goals.at_most(f"{name}, with hone::compiled", multiple(source, "-DHONE_COMPILED"), compiled)
    goals.at_most(f"{name}, header-only", multiple(source), header_only)
library = sum(seconds_to_compile(unit.read_text(), "-DHONE_COMPILED") for unit in (ROOT / "src").glob("*.cpp"))
print(f"hone::compiled itself, once: {library / seconds_to_compile(LIBRARIES):.0f} times the libraries")
goals.finish()
