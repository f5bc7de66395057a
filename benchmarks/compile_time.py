"""How long g++ -O2 takes over a one-line search, beside what it takes over the libraries' headers alone."""
import os
import resource
import subprocess
from pathlib import Path

from support.harness import Goals

INCLUDE = Path(__file__).resolve().parents[1] / "include"
OBJECTIVE = "[](double x) { return (x - 2) * (x - 2); }"
SEARCH = f"hone::minimize({OBJECTIVE}, hone::Real{{-10, 10}})"
TPE_SEARCH = f"hone::Study{{hone::Real{{-10, 10}}, hone::Tpe{{}}}}.run({OBJECTIVE})"
TPE_HEADERS = ["hone/searchers/tpe.hpp", "hone/space/numbers.hpp", "hone/study/study.hpp"]


def seconds_to_compile(headers: list[str], search: str | None = None) -> float:
    """The least CPU time of three runs, with the kernel's share."""
    source = "".join(f"#include <{header}>\n" for header in headers)
    if search:
        source += f'int main() {{ fmt::print("{{}}\\n", {search}.best().value); }}\n'
    command = [os.environ.get("CXX", "g++"), "-std=c++20", "-O2", "-pthread", f"-I{INCLUDE}", "-I/usr/include/eigen3",
               "-x", "c++", "-c", "-", "-o", os.devnull]

    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    def once() -> float:
        before = spent()
        subprocess.run(command, input=source, text=True, check=True)
        return spent() - before

    return min(once() for _ in range(3))


libraries = seconds_to_compile(["Eigen/Dense", "fmt/format.h", "nlohmann/json.hpp"])
print(f"Eigen, fmt and nlohmann/json, included and unused: {libraries:.2f} s")
goals = Goals()
goals.at_most("seconds, default searcher through hone.hpp", seconds_to_compile(["hone/hone.hpp"], SEARCH), 10)
goals.at_most("seconds, default searcher through minimize.hpp", seconds_to_compile(["hone/minimize.hpp"], SEARCH), 10)
goals.at_most("seconds, Tpe through its own headers", seconds_to_compile(TPE_HEADERS, TPE_SEARCH), 4)
goals.finish()
