"""optuna_check.py PROGRAM FOLDER: the real Optuna opens what hone wrote, and hone reads what Optuna writes."""
import contextlib
import csv
import io
import math
import os
import subprocess
import sys
import time
from pathlib import Path

import optuna
from optuna.storages.journal import JournalFileBackend, JournalStorage
from optuna.trial import TrialState

optuna.logging.set_verbosity(optuna.logging.ERROR)
STATES = {"complete": TrialState.COMPLETE, "infeasible": TrialState.COMPLETE, "pruned": TrialState.PRUNED,
          "forbidden": TrialState.COMPLETE, "set aside": TrialState.FAIL, "failed": TrialState.FAIL, "running": TrialState.RUNNING}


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


def write_oddities(path: Path) -> None:
    """Whatever else Optuna lets a user do to a study. It logs some of it and then rejects it."""
    choices = [None, "none", "None", [64], [64, 64], {"k": 1}, 2, 2.0, 0.5, math.nan, math.inf, "a", "a"]

    def objective(trial: optuna.Trial) -> float:
        trial.suggest_categorical("choice", choices)
        trial.suggest_float("share", 0, 1, step=0.25)
        trial.suggest_float("rate", 0.01, 1, log=True)
        return trial.suggest_int("width", 32, 512 if trial.number % 2 else 256, step=32)

    study = optuna.create_study(study_name="odd", storage=storage(path), sampler=optuna.samplers.RandomSampler(1))
    study.enqueue_trial({"width": -7, "share": 0.3, "rate": 50.0})
    for choice in choices:
        study.enqueue_trial({"choice": choice})
    study.optimize(objective, n_trials=20)
    for clash in (lambda trial: trial.suggest_categorical("choice", ["other"]), lambda trial: trial.suggest_float("rate", 0, 1),
                  lambda trial: trial.suggest_float("width", 0, 1)):
        study.optimize(clash, n_trials=1, catch=ValueError)
    for rejected in (lambda: storage(path).set_trial_user_attr(999, "k", 1), lambda: storage(path).delete_study(999)):
        with contextlib.suppress(KeyError):
            rejected()


def check_oddities(program: str, folder: Path) -> None:
    write_oddities(folder / "theirs.log")
    trials = optuna.load_study(study_name="odd", storage=storage(folder / "theirs.log")).get_trials(states=[TrialState.COMPLETE])
    rows = list(csv.DictReader(io.StringIO(subprocess.check_output([program, folder, "odd"], text=True))))
    assert len(rows) == len(trials) == 20
    for row, trial in zip(rows, trials):
        assert all(float(row[name]) == trial.params[name] for name in ("width", "share", "rate")), (row, trial)
    pairs = {(row["choice"], repr(trial.params["choice"])) for row, trial in zip(rows, trials)}
    assert len(pairs) == len(dict(pairs)) == len({theirs for _, theirs in pairs}) == 11, pairs


def check_winners(folder: Path) -> None:
    for name in ("rich", "statuses", "sometimes", "front", "pair"):
        study = optuna.load_study(study_name="hone", storage=storage(folder / f"{name}.log"))
        theirs = study.best_trials if len(study.directions) > 1 else [study.best_trial]
        assert {trial.number for trial in theirs} == set(map(int, (folder / f"{name}.winners").read_text().split())), name


def check_times(folder: Path) -> None:
    """An export is dated so that it ends as it is written."""
    for zone in ("UTC0", "EAST-9", "WEST+7"):
        os.environ["TZ"] = zone
        time.tzset()
        study = optuna.load_study(study_name="hone", storage=storage(folder / "rich.log"))
        ended = max(trial.datetime_complete.timestamp() for trial in study.trials)
        assert abs(ended - (folder / "rich.log").stat().st_mtime) < 600, zone


def main(program: str, folder: Path) -> None:
    studies = {name: optuna.load_study(study_name="hone", storage=storage(folder / f"{name}.log")) for name in ("rich", "pair", "statuses")}
    for name, study in studies.items():
        compare(study, (folder / f"{name}.csv").read_text(errors="replace"))
    rich = studies["rich"]
    assert rich.trials[2].intermediate_values == {1: 100} and math.isnan(rich.trials[0].intermediate_values[1])
    assert rich.trials[0].user_attrs["series"] == [0.1, -math.inf] and rich.trials[3].user_attrs["error"] == "two\nlines"
    assert rich.best_trial.number % 7 != 4, "an infeasible trial won"
    assert [direction.name for direction in studies["pair"].directions] == ["MINIMIZE", "MAXIMIZE"] and studies["pair"].best_trials
    for plot in ("optimization_history", "slice", "parallel_coordinate", "intermediate_values", "timeline"):
        getattr(optuna.visualization.matplotlib, f"plot_{plot}")(rich)
    optuna.visualization.matplotlib.plot_timeline(studies["pair"])  # it has a running trial
    check_winners(folder)
    check_times(folder)

    for study in write(folder / "theirs.log"):
        compare(study, subprocess.check_output([program, folder, study.study_name], text=True))
    check_oddities(program, folder)
    print("Optuna and hone read each other's journals")


main(sys.argv[1], Path(sys.argv[2]))
