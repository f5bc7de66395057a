"""optuna_check.py PROGRAM FOLDER: the real Optuna opens what hone wrote, and hone reads what Optuna writes."""
import csv
import io
import math
import subprocess
import sys
from pathlib import Path

import optuna
from optuna.storages.journal import JournalFileBackend, JournalStorage
from optuna.trial import TrialState

optuna.logging.set_verbosity(optuna.logging.ERROR)
STATES = {"complete": TrialState.COMPLETE, "infeasible": TrialState.COMPLETE, "pruned": TrialState.PRUNED,
          "failed": TrialState.FAIL, "running": TrialState.RUNNING}


def storage(path: Path) -> JournalStorage:
    return JournalStorage(JournalFileBackend(str(path)))


def same(cell: str, value: object) -> bool:
    return float(cell) == value if isinstance(value, float) else cell == {None: "none"}.get(value, str(value).lower() if isinstance(value, bool) else str(value))


def compare(study: optuna.Study, table: str) -> None:
    rows = list(csv.DictReader(io.StringIO(table)))
    assert len(rows) == len(study.trials) > 0
    names = {name for trial in study.trials for name in trial.params}
    for row, trial in zip(rows, study.trials):
        assert STATES[row["state"]] == trial.state, (row, trial)
        assert {name for name in names if row[name]} == trial.params.keys(), (row, trial)
        assert all(same(row[name], value) for name, value in trial.params.items()), (row, trial)
        assert [float(cell) for name, cell in row.items() if name.startswith("value") and cell] == (trial.values or []), (row, trial)


def write(path: Path) -> list[optuna.Study]:
    def objective(trial: optuna.Trial) -> float:
        kernel = trial.suggest_categorical("kernel", ["rbf", None])
        score = trial.suggest_int("depth", 2, 8, step=2)
        if kernel == "rbf":
            score += trial.suggest_float("gamma", 1e-3, 1, log=True)
        if trial.number % 3 == 1:
            score += trial.suggest_float("bonus", 0, 1 + trial.number)
        trial.report(math.nan if trial.number == 0 else score, 0)
        trial.set_user_attr("notes", {"text": "NaN"})
        if trial.number == 2:
            raise optuna.TrialPruned
        return math.nan if trial.number == 4 else score

    models = optuna.create_study(study_name="models", storage=storage(path), direction="maximize", sampler=optuna.samplers.RandomSampler(1))
    optuna.create_study(study_name="models", storage=storage(path), load_if_exists=True)
    pair = optuna.create_study(study_name="pair", storage=storage(path), directions=["minimize", "maximize"])
    pair.enqueue_trial({"x": 0.5})
    pair.optimize(lambda trial: (trial.suggest_float("x", 0, 1), 2), n_trials=2)
    models.optimize(objective, n_trials=8)
    shared = {name: models.trials[0].distributions[name] for name in ("kernel", "depth")}
    models.add_trial(optuna.create_trial(params={"kernel": None, "depth": 4}, distributions=shared, value=100))
    return [models, pair]


def main(program: str, folder: Path) -> None:
    studies = {name: optuna.load_study(study_name="hone", storage=storage(folder / f"{name}.log")) for name in ("rich", "pair")}
    for name, study in studies.items():
        compare(study, (folder / f"{name}.csv").read_text(errors="replace"))
    rich = studies["rich"]
    assert rich.trials[2].intermediate_values == {1: 100} and math.isnan(rich.trials[0].intermediate_values[1])
    assert rich.trials[0].user_attrs["series"] == [0.1, -math.inf] and rich.trials[3].user_attrs["error"] == "two\nlines"
    assert rich.best_trial.number % 7 != 4, "an infeasible trial won"
    assert [direction.name for direction in studies["pair"].directions] == ["MINIMIZE", "MAXIMIZE"] and studies["pair"].best_trials
    for plot in ("optimization_history", "slice", "parallel_coordinate", "intermediate_values", "timeline"):
        getattr(optuna.visualization.matplotlib, f"plot_{plot}")(rich)

    for study in write(folder / "theirs.log"):
        compare(study, subprocess.check_output([program, folder, study.study_name], text=True))
    print("Optuna and hone read each other's journals")


main(sys.argv[1], Path(sys.argv[2]))
