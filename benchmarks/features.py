"""Every public feature beside its Python peer, on a small and a large input, at -O2 and at -O2 -march=native.

Arguments, if any, choose the features whose titles contain one of them. HONE_SEED draws other tables.
"""
import math
import os
import sys
import tempfile

from support.features import files, models, steps, studies, validation
from support.features.stopwatch import Feature, Stopwatch
from support.harness import Goals, hone

BUILDS = ("-O2", "-O2 -march=native")

# What a large input may add to the power of the size, by leaving the caches: a factor of 5 for 100 times the size.
CACHE_ALLOWANCE = 0.35


def peer_run(feature: Feature, size: int) -> dict:
    run_size = min(size, feature.peer_limit)
    timed = Stopwatch()
    check = feature.peer(feature.inputs.make(run_size), timed)
    return {"seconds": {phase: seconds * size / run_size for phase, seconds in timed.seconds.items()},
            "check": check if run_size == size else None}


def rounded(ratio: float) -> str:
    return f"{float(f'{ratio:.2g}'):,g}"


class Row:
    """One phase of a feature. Times are by size, and hone's first by build."""

    def __init__(self, feature: Feature, phase: str, ours: list[list[dict]], theirs: list[dict]) -> None:
        self.title, self.feature = f"{feature.title}: {phase}" if phase else feature.title, feature
        self.seconds = [[run["seconds"][phase] for run in runs] for runs in ours]
        self.ratios = [[peer["seconds"][phase] / own for peer, own in zip(theirs, by_size)] for by_size in self.seconds]
        self.growth = max(math.log(large / small, feature.inputs.large / feature.inputs.small) for small, large in self.seconds)

    def __str__(self) -> str:
        inputs = self.feature.inputs
        at_least = ("", "≥ " if inputs.large > self.feature.peer_limit else "")
        ratios = ("; ".join(mark + rounded(ratio) for mark, ratio in zip(at_least, by_size)) for by_size in self.ratios)
        return (f"| {self.title} | {inputs.small:,}; {inputs.large:,} {inputs.unit} | {rounded(self.seconds[0][1] * 1e3)} | "
                f"{' | '.join(ratios)} | {self.growth:.2f} |")


def measure(feature: Feature) -> tuple[list[Row], float]:
    """Its rows, and the largest relative difference between the checks of the two sides."""
    sizes = feature.inputs.small, feature.inputs.large
    ours = [[hone(f"features_{feature.program}", feature.name, feature.inputs.make(size), flags=flags) for size in sizes]
            for flags in BUILDS]
    theirs = [peer_run(feature, size) for size in sizes] if feature.peer else []
    checks = [(own["check"], peer["check"]) for runs in ours for own, peer in zip(runs, theirs) if peer["check"] is not None]
    difference = max((abs(own - peer) / max(abs(own), abs(peer)) for own, peer in checks), default=0)
    return [Row(feature, phase, ours, theirs) for phase in ours[0][0]["seconds"]], difference


def judge(measured: list[tuple[Feature, list[Row], float]]) -> None:
    goals = Goals()
    for feature, rows, difference in measured:
        for row in rows:
            if feature.peer:
                goals.at_least(f"{row.title}: times the peer's speed", min(map(min, row.ratios)), 1)
            goals.at_most(f"{row.title}: growth", row.growth, feature.order + CACHE_ALLOWANCE)
        if difference:
            goals.at_most(f"{feature.title}: difference from the peer's result", difference, feature.tolerance)
    goals.finish()


chosen = [feature for area in (files, models, steps, validation, studies) for feature in area.FEATURES
          if len(sys.argv) == 1 or any(word in feature.title for word in sys.argv[1:])]
if not chosen:
    sys.exit(f"No feature's title contains any of {sys.argv[1:]}.")

print(f"| feature | sizes | ms, large | {' | '.join(f'`{flags}`' for flags in BUILDS)} | growth |\n{'|---' * 6}|")
measured = []
with tempfile.TemporaryDirectory(dir=os.environ["HONE_BUILD"]) as folder:
    os.chdir(folder)
    for feature in chosen:
        rows, difference = measure(feature)
        print(*rows, sep="\n", flush=True)
        measured.append((feature, rows, difference))
judge(measured)
