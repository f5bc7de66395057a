"""Runs hone's searchers and Optuna's through one loop, on the problems of problems.hpp."""
import json
import random
import subprocess
import time
import warnings
from collections import deque
from dataclasses import dataclass, field
from typing import Any

import optuna

from support.harness import program

optuna.logging.set_verbosity(optuna.logging.ERROR)
warnings.simplefilter("ignore")

Position = list[float]
Losses = list[float]  # empty for a failure


class Server:
    """benchmarks/auto.cpp, for one problem and seed."""

    def __init__(self, problem: str, seed: int) -> None:
        self.process = subprocess.Popen([program("auto"), problem, str(seed)], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def __enter__(self) -> "Server":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.communicate()

    def request(self, **request: object) -> Any:
        print(json.dumps(request), file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())

    def evaluate(self, x: Position) -> Losses:
        losses = self.request(evaluate=x)
        return [] if None in losses else losses


class HoneSearcher:
    def __init__(self, server: Server, name: str, **knowledge: object) -> None:
        self.server = server
        server.request(begin=name, **knowledge)

    def ask(self) -> tuple[int, Position, float]:
        reply = self.server.request(ask=True)
        return reply["number"], reply["x"], reply["seconds"]

    def tell(self, number: int, losses: Losses) -> None:
        self.server.request(tell=number, losses=losses)


class OptunaSearcher:
    """TPE has the settings that are Optuna 5's defaults, which are stronger than version 4's."""

    def __init__(self, server: Server, name: str, seed: int, objectives: int) -> None:
        kinds = optuna.distributions
        self.space = {
            str(d): kinds.FloatDistribution(0, 1) if kind == "r" else kinds.IntDistribution(0, last) if kind == "i"
            else kinds.CategoricalDistribution(range(last + 1))
            for d, (kind, last) in enumerate(server.request(begin="Random"))}
        sampler = (optuna.samplers.GPSampler(seed=seed) if name == "Optuna GP"
                   else optuna.samplers.TPESampler(seed=seed, multivariate=objectives == 1, constant_liar=True))
        self.study = optuna.create_study(sampler=sampler, directions=["minimize"] * objectives)

    def ask(self) -> tuple[int, Position, float]:
        start = time.process_time()
        trial = self.study.ask(self.space)
        return trial.number, [trial.params[name] for name in self.space], time.process_time() - start

    def tell(self, number: int, losses: Losses) -> None:
        self.study.tell(number, losses or None, state=None if losses else optuna.trial.TrialState.FAIL)


@dataclass(frozen=True)
class Scenario:
    problem: str
    trials: int = 100
    noise: float = 0
    workers: int = 1
    objectives: int = 1


@dataclass
class Run:
    positions: list[Position] = field(default_factory=list)
    true: list[Losses] = field(default_factory=list)
    seen: list[Losses] = field(default_factory=list)
    seconds: list[float] = field(default_factory=list)  # of each suggestion

    def winners(self) -> list[float]:
        """After each trial, the true loss of the one that looks best."""
        best, curve = (float("inf"), float("inf")), []
        for seen, true in zip(self.seen, self.true):
            best = min(best, (seen[0], true[0])) if seen else best
            curve.append(best[1])
        return curve


def run(scenario: Scenario, name: str, seed: int, **knowledge: object) -> Run:
    result, noise, running = Run(), random.Random(seed), deque()
    with Server(scenario.problem, seed) as server:
        searcher = (OptunaSearcher(server, name, seed, scenario.objectives) if name.startswith("Optuna")
                    else HoneSearcher(server, name, **knowledge))
        while len(result.true) < scenario.trials:
            while len(running) < scenario.workers and len(result.seconds) < scenario.trials:
                number, x, seconds = searcher.ask()
                running.append((number, x))
                result.seconds.append(seconds)
            number, x = running.popleft()
            result.positions.append(x)
            result.true.append(server.evaluate(x))
            result.seen.append([loss + noise.gauss(0, scenario.noise) for loss in result.true[-1]])
            searcher.tell(number, result.seen[-1])
    return result
