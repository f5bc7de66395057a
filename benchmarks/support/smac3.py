"""smac3.py DIMENSIONS TRIALS SEED: SMAC3 with its defaults on cube.hpp's objective. Prints CPU seconds and the best."""
import json
import sys
import tempfile
from pathlib import Path

from ConfigSpace import Configuration, ConfigurationSpace
from smac import HyperparameterOptimizationFacade, Scenario

from harness import cpu_seconds

dimensions, trials, study_seed = map(int, sys.argv[1:])


def shifted_sphere(config: Configuration, seed: int = 0) -> float:
    return sum((config[f"x{d}"] - (d % 7 - 3)) ** 2 for d in range(dimensions))


with tempfile.TemporaryDirectory() as folder:
    space = ConfigurationSpace({f"x{d}": (-5.0, 5.0) for d in range(dimensions)})
    scenario = Scenario(space, deterministic=True, n_trials=trials, seed=study_seed, output_directory=Path(folder))
    seconds, best = cpu_seconds(HyperparameterOptimizationFacade(scenario, shifted_sphere, logging_level=False).optimize)
print(json.dumps({"seconds": seconds, "best": shifted_sphere(best)}))
