"""Tpe beside Optuna's, and the cost of the study itself under random search."""
from statistics import median

import optuna

from support.cube import optuna_on_cube
from support.harness import Goals, hone

goals = Goals()
runs = [hone("tpe", "tpe", 40, 1000, seed) for seed in range(5)]
seconds, best = median(run["seconds"][-1] for run in runs), median(run["best"] for run in runs)
print(f"40 reals, 1,000 trials. hone: {seconds:.3f} s, best {best:.3g}")

# Optuna 5 is multivariate by default. Earlier versions are not, and are slower.
for name, multivariate in (("univariate", False), ("multivariate", True)):
    peer_seconds, peer_best = optuna_on_cube(optuna.samplers.TPESampler(seed=0, multivariate=multivariate), 40, 1000)
    print(f"Optuna {optuna.__version__}, {name}: {peer_seconds:.1f} s, best {peer_best:.3g}")
    goals.at_least(f"speed over Optuna's {name} TPE", peer_seconds / seconds, 100)
    goals.at_most(f"best value over that of Optuna's {name} TPE", best / peer_best, 1)

marks = hone("tpe", "tpe", 40, 20_000, 0)["seconds"]
goals.at_most("cost per trial near 20,000 trials over that near 10,000", (marks[9] - marks[7]) / (marks[5] - marks[3]), 1.25)

million = hone("tpe", "random", 5, 1_000_000, 0)
goals.at_most("1,000,000 random trials on 5 reals: seconds", million["seconds"][-1], 2)
goals.at_most("1,000,000 random trials on 5 reals: megabytes", million["megabytes"], 400)
goals.finish()
