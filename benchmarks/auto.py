"""Auto beside Optuna's TPE and GP. It takes about half an hour, nearly all of it Optuna's."""
import argparse
import os
import pickle
import random
from pathlib import Path

import numpy as np
from optuna._hypervolume import compute_hypervolume

from support.contest import Run, Scenario, run
from support.harness import Goals

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", default=["plain", "awkward", "long", "knowledge"], help="plain, awkward, long, knowledge")
parser.add_argument("--seeds", type=int, default=6)
parser.add_argument("--reuse", action="store_true", help="take Optuna's results from the last run")
parser.add_argument("--plot", type=Path, help="where to draw the regret of the plain problems")
options = parser.parse_args()

PEERS = ("Optuna TPE", "Optuna GP")
SEARCHERS = ("Auto", *PEERS, "Random")
PLAIN = ("svm", "forest", "xgboost", "levy", "valley", "griewank")
AWKWARD = {
    "a noisy objective": Scenario("valley", noise=0.05),
    "a third of the space failing": Scenario("failing"),
    "8 trials at once": Scenario("valley", workers=8),
    "4 of 30 dimensions matter": Scenario("4 of 30"),
    "4 of 100 dimensions matter": Scenario("4 of 100"),
}
goals = Goals()


def runs(scenario: Scenario, name: str, seeds: int = options.seeds) -> list[Run]:
    results = []
    for seed in range(seeds):
        kept = Path(os.environ["HONE_BUILD"]) / "auto-runs" / f"{scenario} {name} {seed}"
        if name == "Auto" or not (options.reuse and kept.exists()):
            kept.parent.mkdir(exist_ok=True)
            kept.write_bytes(pickle.dumps(run(scenario, name, seed)))
        results.append(pickle.loads(kept.read_bytes()))
    return results


def log_regret(results: list[Run], chance: list[Run], optimum: float = 0) -> np.ndarray:
    """The mean over seeds, after each trial. 1 is what a tenth of random points beat, and 0.01 is perfect."""
    deciles = [np.quantile([losses[0] for losses in each.true if losses], 0.1) for each in chance]
    return np.mean([np.log((np.array(each.winners()) - optimum) / (decile - optimum) + 0.01)
                    for each, decile in zip(results, deciles)], axis=0)


def regrets(scenario: Scenario) -> dict[str, np.ndarray]:
    seeds = options.seeds * (10 if scenario.noise else 1)  # which trial looks best is then mostly luck
    results = {name: runs(scenario, name, seeds) for name in SEARCHERS}
    live = scenario.problem in PLAIN[:3]  # there, the optimum is the best that any run found
    optimum = min(each.winners()[-1] for many in results.values() for each in many) if live else 0
    return {name: log_regret(many, results["Random"], optimum) for name, many in results.items()}


def row(label: str, figures: dict[str, float]) -> None:
    print(f"{label:34}" + "".join(f"{name} {figure:<9.3g}" for name, figure in figures.items()), flush=True)


def be_ahead(label: str, figures: dict[str, float]) -> None:
    row(label, figures)
    goals.at_most(f"{label}: over the better peer's", figures["Auto"] / min(figures[peer] for peer in PEERS if peer in figures), 1)


def plain() -> None:
    curves = {problem: regrets(Scenario(problem)) for problem in PLAIN}
    overall = {name: np.exp(np.mean([each[name] for each in curves.values()], axis=0)) for name in SEARCHERS}
    for problem, each in curves.items():
        row(problem, {name: np.exp(curve[-1]) for name, curve in each.items()})
    row("all six, at 33 trials", {name: curve[32] for name, curve in overall.items()})
    be_ahead("all six, at 100 trials", {name: curve[-1] for name, curve in overall.items()})
    for peer in PEERS:
        print(f"trials that Auto needs to match {peer} at 100: {1 + np.sum(overall['Auto'] > overall[peer][-1])}")
    if options.plot:
        from matplotlib import pyplot
        figure, axes = pyplot.subplots(figsize=(7, 4), layout="constrained")
        for name, curve in overall.items():
            axes.semilogy(range(1, 101), curve, label=name, linewidth=2.5 if name == "Auto" else 1.5)
        axes.set(xlabel="trials", ylabel="regret (lower is better)", xlim=(1, 100))
        axes.grid(alpha=0.3)
        axes.legend()
        figure.savefig(options.plot, dpi=110)


def awkward() -> None:
    for label, scenario in AWKWARD.items():
        be_ahead(label, {name: np.exp(curve[-1]) for name, curve in regrets(scenario).items()})

    # The share of the box that a run does not dominate. The box reaches to the median of random points.
    results = {name: runs(Scenario("two objectives", objectives=2), name) for name in SEARCHERS}
    corners = [np.median(each.true, axis=0) for each in results["Random"]]

    def missed(each: Run, corner: np.ndarray) -> float:
        scaled = np.array(each.true) / corner
        return 1 - compute_hypervolume(scaled[(scaled < 1).all(axis=1)], np.ones(2))

    be_ahead("two objectives", {name: np.exp(np.mean(np.log(list(map(missed, many, corners))))) for name, many in results.items()})


def long() -> None:
    """One seed, and the lowest value itself. Optuna's GP would need days for 10,000 trials."""
    results = {name: runs(Scenario("rastrigin", 1000 if name == "Optuna GP" else 10_000), name, 1)[0] for name in SEARCHERS}
    for trials in (1000, 10_000):
        reached = {name: each for name, each in results.items() if len(each.true) >= trials}
        be_ahead(f"{trials} trials", {name: each.winners()[trials - 1] for name, each in reached.items()})
        row("  milliseconds a suggestion", {name: 1e3 * np.mean(each.seconds[trials - 100:trials]) for name, each in reached.items()})
        goals.at_most("  Auto's slowest of the last 100 suggestions, in ms", 1e3 * max(results["Auto"].seconds[trials - 100:trials]), 5)


def knowledge() -> None:
    """A good guess and a related study are off by 0.1 in each real. The wrong ones are mirror images of those."""
    curves: dict[str, list[np.ndarray]] = {}
    for problem in ("levy", "valley"):
        scenario, seeds = Scenario(problem, 60), 3 * options.seeds
        results: dict[str, list[Run]] = {"nothing": runs(scenario, "Auto", seeds)}
        for seed, first in enumerate(results["nothing"]):
            chance = random.Random(seed)
            shift = np.array([chance.gauss(0, 0.1) for _ in first.positions[0]])
            for kind, move in (("good", lambda x: x + shift), ("wrong", lambda x: 1 - x - shift)):
                earlier = [(np.clip(move(np.array(x)), 0, 1).tolist(), losses[0]) for x, losses in zip(first.positions, first.true)]
                guess = min(earlier, key=lambda trial: trial[1])[0]
                results.setdefault(f"a {kind} guess", []).append(run(scenario, "Auto", seed, guess=guess))
                results.setdefault(f"a {kind} earlier study", []).append(run(scenario, "Auto", seed, earlier=earlier))
        for label, many in results.items():
            curves.setdefault(label, []).append(log_regret(many, runs(Scenario(problem), "Random", seeds)))
    for label, each in curves.items():
        row(f"knowing {label}", {f"at {trials}:": np.exp(np.mean(each, axis=0)[trials - 1]) for trials in (10, 20, 60)})


for part in options.parts:
    {"plain": plain, "awkward": awkward, "long": long, "knowledge": knowledge}[part]()
goals.finish()
