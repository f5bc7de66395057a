"""A saved model beside XGBoost's C API on the same trees, the time to load one, and the memory for many classes."""
import os
import tempfile
from statistics import median

from support.harness import DATA, Goals, hone

TARGETS = {"breast_cancer": "diagnosis", "diabetes": "progression", "digits": "digit", "doctor_visits": "mdvis"}
BOOSTERS = [("breast_cancer", 100, 4), ("digits", 100, 6), ("doctor_visits", 100, 6), ("doctor_visits", 1000, 8)]

goals = Goals()
with tempfile.TemporaryDirectory(dir=os.environ["HONE_BUILD"]) as folder:
    def measure(job: str, table: str, *settings: int) -> dict:
        return hone("serve", job, folder, DATA / f"{table}.csv", TARGETS[table], *settings)

    for table, rounds, depth in BOOSTERS:
        run = measure("trees", table, rounds, depth)
        print(f"{table}, {rounds} rounds of depth {depth}: a row {run['row'] * 1e6:.1f} µs, "
              f"XGBoost {run['peer_row'] * 1e6:.1f} µs; a batch takes {run['batch'] / run['peer_batch']:.2f} of its time; "
              f"{run['bytes'] / 1e6:.2f} MB load in {run['load'] * 1e3:.1f} ms")
        goals.at_most("  a row's time over XGBoost's", run["row"] / run["peer_row"], 0.5)
        goals.at_most("  largest relative difference", run["difference"], 1e-5)

    loads = {table: measure("load", table) for table in TARGETS}
    for table, run in loads.items():
        print(f"AutoML on {table}: {run['bytes'] / 1e6:.2f} MB load in {run['load'] * 1e3:.1f} ms")
    goals.at_most("milliseconds to load AutoML's model, median", median(run["load"] for run in loads.values()) * 1e3, 20)

run = hone("serve", "memory")
goals.at_most("megabytes for 200,000 rows of 1,000 classes", run["megabytes"], 200)
goals.at_least("the saved model predicts the same", run["same"], 1)
goals.finish()
