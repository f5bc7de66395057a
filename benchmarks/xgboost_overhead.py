"""The share of the XGBoost example's time that is spent outside XGBoost."""
from support.harness import Goals, hone

run = hone("xgboost_overhead")
print(f"{run['seconds']:.2f} s in all; held-out RMSE {run['tuned']:.4f} tuned, {run['default']:.4f} by default")
goals = Goals()
goals.at_most("percent of the time outside XGBoost", 100 * (1 - run["inside"] / run["seconds"]), 5)
goals.finish()
