"""cube.hpp's objective, for Optuna."""
import warnings

import optuna

from support.harness import cpu_seconds

optuna.logging.set_verbosity(optuna.logging.ERROR)
warnings.simplefilter("ignore", optuna.exceptions.ExperimentalWarning)


def shifted_sphere(trial: optuna.Trial, dimensions: int) -> float:
    return sum((trial.suggest_float(f"x{d}", -5, 5) - (d % 7 - 3)) ** 2 for d in range(dimensions))


def optuna_on_cube(sampler: optuna.samplers.BaseSampler, dimensions: int, trials: int) -> tuple[float, float]:
    """CPU seconds and the best value."""
    study = optuna.create_study(sampler=sampler)
    seconds, _ = cpu_seconds(lambda: study.optimize(lambda trial: shifted_sphere(trial, dimensions), n_trials=trials))
    return seconds, study.best_value
