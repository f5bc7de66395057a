"""The journal beside Optuna's, and the executors. Needs two idle cores."""
import os
import tempfile
import time

import optuna
from optuna.storages.journal import JournalFileBackend, JournalStorage

from support.cube import shifted_sphere
from support.harness import Goals, hone


def optuna_seconds_a_trial(storage: JournalStorage | None, trials: int = 500) -> float:
    study = optuna.create_study(storage=storage, sampler=optuna.samplers.RandomSampler(0))
    start = time.perf_counter()
    study.optimize(lambda trial: shifted_sphere(trial, 5), n_trials=trials)
    return (time.perf_counter() - start) / trials


with tempfile.TemporaryDirectory(dir=os.environ["HONE_BUILD"]) as folder:
    ours = hone("durable", folder)
    theirs = optuna_seconds_a_trial(JournalStorage(JournalFileBackend(f"{folder}/optuna.log"))) - optuna_seconds_a_trial(None)

goals = Goals()
goals.at_most("the journal: microseconds a trial", ours["journal"] * 1e6, 30)
goals.at_least(f"Optuna's journal ({theirs * 1e6:.0f} microseconds a trial) over hone's", theirs / ours["journal"], 20)
goals.at_most("reopening 100,000 trials: seconds", ours["reopen"], 2)
goals.at_least("Threads{2} over one thread, on a 1 ms objective", ours["speedup"], 1.85)
goals.at_most("Processes: microseconds a trial", ours["processes"] * 1e6, 200)
goals.at_least("share of the time that 64 workers are busy, on a 1 s objective", ours["busy"], 0.9)
goals.finish()
