"""How long g++ -O2 takes over a one-line search, beside what it takes over the libraries' headers alone."""
import os
import resource
import subprocess
from pathlib import Path

from support.harness import Goals

ROOT = Path(__file__).resolve().parents[1]
OBJECTIVE = "[](double x) { return (x - 2) * (x - 2); }"
SEARCH = f"hone::minimize({OBJECTIVE}, hone::Real{{-10, 10}})"
TPE_SEARCH = f"hone::Study{{hone::Real{{-10, 10}}, hone::Tpe{{}}}}.run({OBJECTIVE})"
TPE_HEADERS = ("hone/searchers/tpe.hpp", "hone/space/numbers.hpp", "hone/study/study.hpp")


def including(*headers: str) -> str:
    return "".join(f"#include <{header}>\n" for header in headers)


def printing(search: str) -> str:
    return f'int main() {{ fmt::print("{{}}\\n", {search}.best().value); }}\n'


def seconds_to_compile(source: str) -> float:
    """The least CPU time of three runs, with the kernel's share."""
    command = [os.environ.get("CXX", "g++"), "-std=c++20", "-O2", "-pthread", f"-I{ROOT}/include",
               "-I/usr/include/eigen3", "-x", "c++", "-c", "-", "-o", os.devnull]

    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    def once() -> float:
        before = spent()
        subprocess.run(command, input=source, text=True, check=True)
        return spent() - before

    return min(once() for _ in range(3))


libraries = including("Eigen/Dense", "fmt/format.h", "nlohmann/json.hpp")
print(f"Eigen, fmt and nlohmann/json, included and unused: {seconds_to_compile(libraries):.2f} s")
readme = (ROOT / "README.md").read_text().split("```cpp")[1].split("```")[0]
print(f"the README's program: {seconds_to_compile(readme):.2f} s")
goals = Goals()
for header in ("hone/hone.hpp", "hone/minimize.hpp"):
    goals.at_most(f"seconds, default searcher, {header}", seconds_to_compile(including(header) + printing(SEARCH)), 10)
goals.at_most("seconds, Tpe, its own headers", seconds_to_compile(including(*TPE_HEADERS) + printing(TPE_SEARCH)), 4)
goals.finish()
