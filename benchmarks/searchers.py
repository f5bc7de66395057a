"""What the light searchers cost a trial, and Smac beside SMAC3, on 10 reals with an objective that costs nothing."""
import json
import os
import subprocess
from pathlib import Path
from statistics import median

from support.harness import Goals, hone


def smac3(dimensions: int, trials: int, seed: int) -> dict[str, float]:
    """SMAC3 needs an older scikit-learn than the other peers, so it has an environment of its own."""
    home = Path(os.environ["HONE_PEERS"]) / "smac"
    if not (home / "bin" / "python").exists():
        packages = ["python=3.11", "smac=2.3.1", "scikit-learn<1.7"]
        subprocess.run(["micromamba", "create", "-y", "-q", "-p", home, "-c", "conda-forge", *packages], check=True)
    script = Path(__file__).parent / "support" / "smac3.py"
    return json.loads(subprocess.check_output([home / "bin" / "python", script, *map(str, (dimensions, trials, seed))]))


goals = Goals()
for name in ("Anneal", "Genetic", "CmaEs", "Sobol"):
    runs = [hone("searchers", name, 10, 100_000, seed)["seconds"] for seed in range(5)]
    goals.at_most(f"{name}, 100,000 trials: microseconds a trial", median(marks[-1] for marks in runs) * 10, 20)
    growth = median((marks[9] - marks[4]) / marks[4] for marks in runs)
    goals.at_most(f"{name}: cost of the second 50,000 trials over that of the first", growth, 1.25)

ours = [hone("searchers", "Smac", 10, 100, seed) for seed in range(5)]
theirs = [smac3(10, 100, seed) for seed in range(3)]
seconds, peer_seconds = median(run["seconds"][-1] for run in ours), median(run["seconds"] for run in theirs)
best, peer_best = (median(run["best"] for run in runs) for runs in (ours, theirs))
print(f"100 trials. Smac: {seconds:.3f} s, best {best:.3g}. SMAC3: {peer_seconds:.1f} s, best {peer_best:.3g}")
goals.at_least("Smac: speed over SMAC3", peer_seconds / seconds, 30)
goals.finish()
