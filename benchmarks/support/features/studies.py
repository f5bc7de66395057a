"""The peers of features_searchers.cpp and features_reports.cpp, on the space of mixed_space.hpp."""
import functools
import math
from pathlib import Path

import numpy as np
import optuna
from optuna import pruners, samplers
from optuna._hypervolume import compute_hypervolume
from optuna.storages.journal import JournalFileBackend, JournalStorage
from sklearn import ensemble, inspection

from support.features.stopwatch import Feature, Inputs, Stopwatch

optuna.logging.set_verbosity(optuna.logging.ERROR)
EPOCHS = 27
TRIALS = Inputs(int, 100, 10_000, "trials")
DEAR_TRIALS = TRIALS.sized(100, 1_000)


def loss(trial: optuna.Trial, at: str = "") -> float:
    rate, decay = trial.suggest_float(at + "rate", 1e-5, 1, log=True), trial.suggest_float(at + "decay", 1e-6, 1, log=True)
    dropout, share = trial.suggest_float(at + "dropout", 0, 1), trial.suggest_float(at + "share", 0, 1)
    depth, width = trial.suggest_int(at + "depth", 1, 12), trial.suggest_int(at + "width", 8, 512)
    return ((math.log10(rate) + 3) ** 2 + (math.log10(decay) + 4) ** 2 / 4 + (dropout - share) ** 2 + abs(depth - 7) / 4
            + 20 / width + trial.suggest_categorical(at + "kind", [0, 1, 2]) / 2)


def loss_and_size(trial: optuna.Trial) -> tuple[float, float]:
    value, params = loss(trial), trial.params
    return value, params["depth"] * params["width"] * (1 + params["share"])


def with_conditions(trial: optuna.Trial) -> float:
    for part in ("first.", "second."):
        if trial.suggest_categorical(part + "enabled", [False, True]):
            loss(trial, part)
    return trial.params.get("first.dropout", 0.5)


def train(trial: optuna.Trial) -> float:
    last, width = loss(trial), trial.params["width"]
    for epoch in range(1, EPOCHS + 1):
        trial.report(last + math.sin(epoch * width) / epoch, epoch)
        if trial.should_prune():
            raise optuna.TrialPruned
    return last


def search(trials: int, sampler=samplers.RandomSampler, objective=loss, n_jobs: int = 1, **settings) -> optuna.Study:
    directions = ["minimize"] * (2 if objective is loss_and_size else 1)
    study = optuna.create_study(study_name="peer", sampler=sampler(seed=0), directions=directions, **settings)
    study.optimize(objective, trials, n_jobs=n_jobs)
    return study


def complete_share(study: optuna.Study, trials: int) -> float:
    return len(study.get_trials(False, [optuna.trial.TrialState.COMPLETE])) / trials


def searching(name: str, inputs: Inputs = TRIALS, order: float = 1, peer_limit: int = 1_000, **settings) -> Feature:
    def peer(trials: int, timed: Stopwatch) -> float:
        search(12, **settings)  # some samplers import on first use
        return complete_share(timed("", lambda: search(trials, **settings)), trials)
    return Feature("searchers", name, inputs, peer, order, peer_limit=peer_limit)


def ask_and_tell(trials: int, timed: Stopwatch) -> float:
    def loop() -> optuna.Study:
        study = optuna.create_study(sampler=samplers.RandomSampler())
        for _ in range(trials):
            trial = study.ask()
            study.tell(trial, loss(trial))
        return study
    return complete_share(timed("", loop), trials)


def pruning(name: str, pruner: pruners.BasePruner) -> Feature:
    def peer(trials: int, timed: Stopwatch) -> float:
        return 1 - complete_share(timed("", lambda: search(trials, objective=train, pruner=pruner)), trials)
    return Feature("searchers", name, TRIALS, peer, order=1.15, tolerance=0.35, peer_limit=300)


finished = functools.cache(search)


def reporting(name: str, report, objective=loss, **settings) -> Feature:
    def peer(trials: int, timed: Stopwatch) -> float | None:
        study = finished(trials, objective=objective)
        return timed("", lambda: report(study))
    return Feature("reports", name, TRIALS, peer, **settings)


def journal_file(fresh: bool = False) -> JournalStorage:
    if fresh:
        Path("peer.log").unlink(missing_ok=True)
    return JournalStorage(JournalFileBackend("peer.log"))


def load() -> int:
    return len(optuna.load_study(study_name="peer", storage=journal_file()).get_trials(False))


def copy_into(storage: JournalStorage | None, study: optuna.Study) -> int:
    copy = optuna.create_study(study_name="peer", storage=storage)
    copy.add_trials(study.get_trials(False))
    return len(copy.get_trials(False))


def journal(trials: int, timed: Stopwatch) -> float:
    timed("write", lambda: search(trials, storage=journal_file(fresh=True)))
    timed("reopen", load)
    return timed("load_trials", load)


def optuna_journal(trials: int, timed: Stopwatch) -> float:
    study = finished(trials, objective=loss)
    timed("write", lambda: copy_into(journal_file(fresh=True), study))
    return timed("read", load)


def write_csv(study: optuna.Study) -> int:
    table = study.trials_dataframe()
    table.to_csv("peer.csv")
    return len(table) + 1


def draw_charts(study: optuna.Study) -> None:
    """Only two of the charts in hone's report."""
    from matplotlib import pyplot
    from optuna.visualization import matplotlib as charts
    for chart in (charts.plot_optimization_history, charts.plot_slice):
        chart(study)
        pyplot.savefig("peer.png")
        pyplot.close()


def importance(study: optuna.Study) -> float:
    """By impurity, which is far quicker than the default, fANOVA."""
    evaluator = optuna.importance.MeanDecreaseImpurityImportanceEvaluator(seed=0)
    return max(optuna.importance.get_param_importances(study, evaluator=evaluator).values())


def range_of_dependence(study: optuna.Study) -> float:
    """Of at most 4,000 trials, like hone."""
    trials = study.get_trials(False)[:4_000]
    x = np.array([list(trial.params.values()) for trial in trials])
    x[:, :2] = np.log10(x[:, :2])
    forest = ensemble.RandomForestRegressor(64, random_state=0).fit(x, [trial.value for trial in trials])
    return np.ptp(inspection.partial_dependence(forest, x, [0], percentiles=(0, 1), grid_resolution=20)["average"])


def hypervolume(study: optuna.Study) -> float:
    return compute_hypervolume(np.array([trial.values for trial in study.get_trials(False)]), np.array([20, 13_000]))


def grid(seed: int) -> samplers.GridSampler:
    """Smaller than hone's grid, since it goes through the whole grid for each trial."""
    ends = {"rate": [1e-5, 1], "decay": [1e-6, 1], "dropout": [0, 1], "share": [0, 1], "depth": [1, 12]}
    return samplers.GridSampler({**ends, "width": [8, 16, 512], "kind": [0, 1, 2]}, seed)


tpe = functools.partial(samplers.TPESampler, multivariate=True)
modelled = functools.partial(searching, inputs=DEAR_TRIALS, order=2, peer_limit=300)

# Where Optuna has no such searcher of its own, the peer is its cheapest: random search, or TPE for one with a model.
FEATURES = [
    searching("Grid", sampler=grid, peer_limit=288),
    searching("Random"),
    searching("Sobol", sampler=functools.partial(samplers.QMCSampler, scramble=True)),
    searching("Anneal"),
    searching("CmaEs"),
    searching("CoordinateDescent"),
    searching("Genetic", sampler=samplers.NSGAIISampler),
    modelled("Mcts", sampler=tpe),
    modelled("Tpe", sampler=tpe),
    modelled("AdaptiveTpe", sampler=tpe),
    modelled("Smac", sampler=tpe),
    modelled("Gp", sampler=samplers.GPSampler, inputs=TRIALS.sized(50, 1_000), peer_limit=50),
    modelled("Auto", sampler=samplers.GPSampler, inputs=TRIALS.sized(50, 1_000), peer_limit=50),
    searching("Genetic with two objectives", sampler=samplers.NSGAIISampler, objective=loss_and_size),
    modelled("Tpe with two objectives", sampler=tpe, objective=loss_and_size),
    modelled("Tpe with conditions", sampler=functools.partial(tpe, group=True), objective=with_conditions),
    modelled("Gp with two objectives", sampler=samplers.GPSampler, objective=loss_and_size,
             inputs=TRIALS.sized(50, 1_000), peer_limit=50),
    Feature("searchers", "ask and tell", TRIALS, ask_and_tell, peer_limit=1_000),
    searching("Threads", n_jobs=2),
    pruning("MedianPruner", pruners.MedianPruner()),
    pruning("SuccessiveHalving", pruners.SuccessiveHalvingPruner(1, 3)),
    pruning("Hyperband", pruners.HyperbandPruner(1, EPOCHS, 3)),
    pruning("Patience", pruners.PatientPruner(None, 5)),
    pruning("Racing", pruners.WilcoxonPruner()),
    Feature("reports", "Journal", TRIALS, journal, peer_limit=300),
    Feature("reports", "Optuna's journal", TRIALS, optuna_journal, peer_limit=1_000),
    reporting("import_trials", functools.partial(copy_into, None)),
    reporting("write_csv", write_csv),
    reporting("write_html", draw_charts),
    reporting("table", lambda study: study.trials_dataframe().to_string().count("\n"), tolerance=0.03),
    reporting("importance", importance, tolerance=0.2),
    reporting("partial_dependence", range_of_dependence, tolerance=0.3),
    reporting("top", lambda study: len(sorted(study.get_trials(False), key=lambda trial: trial.value)[:10]), order=1.15),
    reporting("pareto_front", lambda study: len(study.best_trials), loss_and_size, order=1.15, tolerance=0.7),
    reporting("hypervolume", hypervolume, loss_and_size, order=1.15, tolerance=0.1),
    *(Feature("reports", name, TRIALS, None, order=1.15) for name in ("summary", "tied_with_best", "simplest")),
]
