"""Hypervolume on ZDT1, ZDT3 and DTLZ2: Genetic beside Optuna's NSGA-II, and Tpe beside Optuna's TPE.

benchmarks/run objectives [VARIABLES]. Optuna's TPE takes minutes a run, so the peers' values are kept in the build folder.
"""
import os
import sys
from pathlib import Path

import numpy as np
import optuna

from support.harness import Goals, hone

BUDGETS = (300, 3000)
SEEDS = 5
PEERS = {"Genetic": optuna.samplers.NSGAIISampler, "Tpe": optuna.samplers.TPESampler}


def zdt(x: np.ndarray, ripple: float) -> list[float]:
    g = 1 + 9 * x[1:].mean()
    return [x[0], g - np.sqrt(x[0] * g) - ripple * x[0] * np.sin(10 * np.pi * x[0])]


def dtlz2(x: np.ndarray) -> list[float]:
    radius = 1 + np.square(x[2:] - 0.5).sum()
    a, b = x[:2] * np.pi / 2
    return [radius * np.cos(a) * np.cos(b), radius * np.cos(a) * np.sin(b), radius * np.sin(a)]


# Each with two reference points: one just behind the true front, and one that random points reach too.
PROBLEMS = {
    "ZDT1": (lambda x: zdt(x, 0), {"near": (1.1, 1.1), "far": (1.1, 6)}),
    "ZDT3": (lambda x: zdt(x, 1), {"near": (1.1, 1.1), "far": (1.1, 6)}),
    "DTLZ2": (dtlz2, {"near": (1.1, 1.1, 1.1), "far": (2, 2, 2)}),
}


def hypervolume(values: np.ndarray, reference: tuple[float, ...]) -> float:
    """By slices along the last objective. One ruler for both sides, and not hone's own."""
    values = values[(values < reference).all(axis=1)]
    values = values[np.argsort(values[:, -1])]
    depths = np.diff(values[:, -1], append=reference[-1])
    if len(reference) == 2:
        return float(depths @ (reference[0] - np.minimum.accumulate(values[:, 0])))
    return sum(depth * hypervolume(values[: i + 1, :-1], reference[:-1]) for i, depth in enumerate(depths))


def peer_values(searcher: str, problem: str, variables: int, trials: int, seed: int) -> np.ndarray:
    folder = Path(os.environ["HONE_BUILD"]) / f"optuna-{optuna.__version__}"
    kept = folder / f"{searcher}-{problem}-{variables}-{trials}-{seed}.npy"
    if not kept.exists():
        function, references = PROBLEMS[problem]
        study = optuna.create_study(directions=["minimize"] * len(references["near"]), sampler=PEERS[searcher](seed=seed))
        study.optimize(lambda t: function(np.array([t.suggest_float(f"x{d}", 0, 1) for d in range(variables)])), trials)
        folder.mkdir(exist_ok=True)
        np.save(kept, [trial.values for trial in study.trials])
    return np.load(kept)


def peer_runs(searcher: str, problem: str, variables: int, trials: int) -> list[np.ndarray]:
    seeds = 1 if searcher == "Tpe" and trials > 1000 else SEEDS
    return [peer_values(searcher, problem, variables, trials, seed) for seed in range(seeds)]


def main(variables: int) -> None:
    goals = Goals()
    for trials in BUDGETS:
        for searcher in PEERS:
            for problem, (_, references) in PROBLEMS.items():
                ours = [np.array(hone("objectives", searcher, problem, variables, trials, seed)) for seed in range(SEEDS)]
                theirs = peer_runs(searcher, problem, variables, trials)
                for place, reference in references.items():
                    figure, goal = (np.mean([hypervolume(run, reference) for run in runs]) for runs in (ours, theirs))
                    goals.at_least(f"{searcher}, {problem}, {trials} trials: hypervolume, {place} reference", figure, goal)
    goals.finish()


if __name__ == "__main__":
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 12)
