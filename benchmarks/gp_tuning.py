"""Fits the constants in searchers/gp/tuning.hpp by regret, and tests the result on problems and seeds that it has not seen."""
import argparse
import math
from statistics import fmean, stdev

from support.harness import hone

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--evaluations", type=int, default=600, help="sets of constants to try")
parser.add_argument("--seeds", type=int, default=10, help="searches of each problem, for each set")
parser.add_argument("--trials", type=int, default=60, help="in each search")
options = parser.parse_args()
if options.evaluations < 1 or options.seeds < 1 or options.trials < 10:
    parser.error("it needs at least 1 evaluation, 1 seed and 10 trials")

report = hone("gp_tuning", options.evaluations, options.seeds, options.trials)

print(f"{'constant':44}{'default':>9}{'fitted':>9}")
for name, (default, fitted) in report["constants"].items():
    print(f"{name:44}{default:9.3g}{fitted:9.3g}")

print(f"\n{'regret on':44}{'default':>9}{'fitted':>9}   ratio, within two standard errors")
for label, (default, fitted) in report["log_regrets"].items():
    gaps = [after - before for before, after in zip(default, fitted)]
    margin = 2 * stdev(gaps) / math.sqrt(len(gaps))
    print(f"{label:44}{math.exp(fmean(default)):9.3g}{math.exp(fmean(fitted)):9.3g}   "
          f"{math.exp(fmean(gaps) - margin):.2f} to {math.exp(fmean(gaps) + margin):.2f}")
