"""Gp's speed beside Optuna's GPSampler and dlib."""
from statistics import median

import optuna

from support.cube import optuna_on_cube
from support.harness import Goals, hone

optuna_on_cube(optuna.samplers.GPSampler(seed=0), 2, 12)  # it imports PyTorch on first use
peer_seconds, peer_best = optuna_on_cube(optuna.samplers.GPSampler(seed=0), 8, 100)
runs = [hone("gp", 8, 100, seed) for seed in range(5)]
seconds, best = median(run["seconds"][-1] for run in runs), median(run["best"] for run in runs)
dlib_seconds = median(hone("dlib_peer") for _ in range(5))
print(f"8 reals, 100 trials. hone: {seconds:.3f} s, best {best:.2g}. "
      f"Optuna {optuna.__version__}: {peer_seconds:.1f} s, best {peer_best:.2g}. dlib: {dlib_seconds:.3f} s")

goals = Goals()
goals.at_least("speed over Optuna's GPSampler", peer_seconds / seconds, 50)
goals.at_least("speed over dlib", dlib_seconds / seconds, 1)
short, long = hone("gp", 8, 2000, 0), hone("gp", 8, 6000, 0)
goals.at_most("milliseconds a suggestion near 2,000 trials", (short["seconds"][9] - short["seconds"][8]) / 200 * 1e3, 20)
goals.at_most("peak memory at 6,000 trials over that at 2,000", long["megabytes"] / short["megabytes"], 3)
goals.finish()
