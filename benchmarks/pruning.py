"""How soon a pruned search of XGBoost reaches the RMSE of 100 trials of Optuna's default sampler with xgboost.cv.

Both use the peers' XGBoost library, one thread, the same space and the same three unshuffled folds.
"""
import math
import statistics

import optuna
import pandas as pd
import xgboost
from sklearn.model_selection import KFold

from support.harness import DATA, Goals, cpu_seconds, hone


def optuna_best(seed: int) -> float:
    table = pd.read_csv(DATA / "doctor_visits.csv")
    matrix = xgboost.DMatrix(table.drop(columns="mdvis"), table["mdvis"], nthread=1)
    folds = list(KFold(3).split(table))

    def objective(trial: optuna.Trial) -> float:
        settings = {
            "eta": trial.suggest_float("eta", 0.01, 0.5, log=True),
            "max_depth": trial.suggest_int("max_depth", 2, 10),
            "min_child_weight": trial.suggest_float("min_child_weight", 1, 300, log=True),
            "subsample": trial.suggest_float("subsample", 0.5, 1),
            "colsample_bytree": trial.suggest_float("colsample_bytree", 0.4, 1),
            "lambda": trial.suggest_float("lambda", 1e-3, 100, log=True),
            "alpha": trial.suggest_float("alpha", 1e-3, 100, log=True),
            "nthread": 1,
        }
        rounds = trial.suggest_int("rounds", 10, 300, log=True)
        return xgboost.cv(settings, matrix, rounds, folds=folds)["test-rmse-mean"].iloc[-1]

    study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=seed))
    study.optimize(objective, n_trials=100)
    return study.best_value


optuna.logging.set_verbosity(optuna.logging.WARNING)
shares = []
for seed in range(5):
    seconds, rmse = cpu_seconds(lambda: optuna_best(seed))
    ours = hone("pruning", seed, rmse, flags="-DNDEBUG -O2")
    assert ours["xgboost"] == xgboost.__version__, f"hone ran XGBoost {ours['xgboost']}"
    shares.append(ours["seconds"] / seconds if ours["rmse"] <= rmse else math.inf)
    print(f"seed {seed}: Optuna {rmse:.4f} in {seconds:.1f} s; hone {ours['rmse']:.4f} in {ours['seconds']:.2f} s,"
          f" with {ours['pruned']} of {ours['trials']} trials pruned", flush=True)

goals = Goals()
goals.at_most("median share of Optuna's time", statistics.median(shares), 0.2)
goals.finish()
