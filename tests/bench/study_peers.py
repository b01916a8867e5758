"""The peers' side of tests/bench/studies. Each command prints JSON.

The models, their settings and the preparation come from cohort.py, which must be on PYTHONPATH.
"""

import argparse
import json
import time
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import cohort
import numpy as np
import pandas as pd
import shap
import torch
from lightgbm import LGBMClassifier
from sklearn.base import clone
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.model_selection import GridSearchCV, StratifiedGroupKFold, train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from threadpoolctl import threadpool_limits

Array = Any
Estimator = Any
Fold = tuple[Array, Array, Array]
Report = dict[str, Any]

TREE_COUNTS = [250, 500, 750, 1000, 1250, 1500]
GRIDS: dict[str, dict[str, list[Any]]] = {
    "forest": {"n_estimators": TREE_COUNTS, "criterion": ["gini", "entropy"]},
    "boosting": {
        "n_estimators": TREE_COUNTS,
        "learning_rate": [0.15, 0.1, 0.05, 0.01, 0.005, 0.001],
    },
}
EXPLAINED, BACKGROUND, REPEATED = 500, 24, 50


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def read_cohort(study: str, path: str) -> tuple[Any, Array]:
    spec = cohort.STUDIES[study]
    table = pd.read_csv(path).drop(columns=spec["drop"])
    return table, table.pop(spec["target"]).to_numpy()


def severity_folds(path: str) -> list[Fold]:
    table = pd.read_csv(path)
    people, y = table.pop("patient"), pd.factorize(table.pop("level"))[0]
    x = StandardScaler().fit_transform(table)
    splits = StratifiedGroupKFold(5).split(x, y, people)
    return [(x[train], y[train], x[test]) for train, test in splits]


def contenders(study: str, columns: int) -> dict[str, list[Estimator]]:
    """For each of our learners, what the three libraries offer at the same settings."""
    if study == "severity":
        return {
            "tree": [DecisionTreeClassifier()],
            "knn": [KNeighborsClassifier(3, algorithm=a) for a in ("kd_tree", "brute")],
            "svm": [SVC(gamma=1, cache_size=1000)],
        }
    found = {name: [model] for name, model in cohort.STUDIES[study]["models"].items()}
    found["lda"] = [LinearDiscriminantAnalysis(solver="lsqr", shrinkage="auto")]
    found["forest"].append(
        LGBMClassifier(
            boosting_type="rf",
            n_estimators=found["forest"][0].n_estimators,
            num_leaves=1024,
            min_child_samples=1,
            subsample=0.632,
            subsample_freq=1,
            feature_fraction_bynode=columns**-0.5,
            n_jobs=1,
            verbose=-1,
        )
    )
    if "boosting" in found:
        found["boosting"].append(
            HistGradientBoostingClassifier(
                max_iter=750, learning_rate=0.005, max_depth=3, early_stopping=False
            )
        )
    return found


def fit_and_predict(model: Estimator, folds: list[Fold]) -> None:
    for x, y, tested in folds:
        fitted = clone(model).fit(x, y)
        (getattr(fitted, "predict_proba", None) or fitted.decision_function)(tested)


def learners(study: str, path: str, *skipped: str) -> Report:
    """Seconds on one core to fit and test five prepared folds, by the fastest library."""
    if study == "severity":
        folds = severity_folds(path)
    else:
        prepared = cohort.prepare(*read_cohort(study, path), None, False)
        folds = [fold[:3] for fold in prepared]
    x, y, tested = folds[0]
    report = {}
    for name, models in contenders(study, x.shape[1]).items():
        if name in skipped:
            continue
        # The first fold picks the library, and takes its loading off the clock.
        trials = folds[:1] if len(models) > 1 else [(x[::20], y[::20], tested)]
        best = min(
            models, key=lambda m: cpu_seconds(partial(fit_and_predict, m, trials))
        )
        seconds = cpu_seconds(partial(fit_and_predict, best, folds))
        report[name] = {"seconds": seconds, "library": type(best).__name__}
    return report


def grid(name: str, path: str) -> Report:
    """Seconds on all cores to search paper D's grid in three folds of 80% of the people."""
    table, y = read_cohort("quit", path)
    table, _, y, _ = train_test_split(table, y, test_size=0.2, stratify=y)
    x = cohort.encoder().fit_transform(table)
    model = cohort.STUDIES["quit"]["models"][name]
    search = partial(GridSearchCV, model, scoring="roc_auc", cv=3, n_jobs=-1)
    search({"n_estimators": [1, 2]}).fit(x, y)  # Starts the workers.
    start = time.perf_counter()
    search(GRIDS[name]).fit(x, y)
    return {"seconds": time.perf_counter() - start}


def network_explainer(
    network: Estimator, encoder: Any, x: Array
) -> Callable[[int, int], Array]:
    """Permutes whole predictors, as we do, in the fewest orders that shap allows."""
    sizes = [len(values) for values in encoder.transformers_[1][1][-1].categories_]
    numbers = x.shape[1] - sum(sizes)
    owners: Array = np.repeat(np.arange(len(sizes)), sizes)
    codes = np.concatenate([np.arange(size) for size in sizes])
    categories = [x[:, numbers:][:, owners == c].argmax(1) for c in range(len(sizes))]
    rows = np.column_stack([x[:, :numbers], *categories])

    def probability(mixed: Array) -> Array:
        encoded = np.hstack([mixed[:, :numbers], mixed[:, numbers + owners] == codes])
        return 1 / (1 + np.exp(-network.decision_function(encoded)))

    def explain(people: int, seed: int) -> Array:
        explainer = shap.PermutationExplainer(
            probability, rows[-BACKGROUND:], seed=seed
        )
        steps = 2 * rows.shape[1] + 1
        return explainer(rows[:people], max_evals=steps, silent=True).values

    return explain


def forest_explainer(forest: Estimator, x: Array) -> Callable[[int, int], Array]:
    explainer = shap.TreeExplainer(
        forest, x[-BACKGROUND:], feature_perturbation="interventional"
    )
    return lambda people, _: explainer.shap_values(x[:people], check_additivity=False)


def explanations(path: str) -> Report:
    """Seconds on one core, and the error as tests/bench/shap_speed.cpp defines it."""
    table, y = read_cohort("copd", path)
    encoder = cohort.encoder().fit(table[EXPLAINED:])
    x = encoder.transform(table)
    forest, network = (
        clone(cohort.STUDIES["copd"]["models"][name]).fit(x[EXPLAINED:], y[EXPLAINED:])
        for name in ("forest", "resnn")
    )
    report = {}
    for name, explain in (
        ("forest", forest_explainer(forest, x)),
        ("resnn", network_explainer(network, encoder, x)),
    ):
        first, second = explain(REPEATED, 1), explain(REPEATED, 2)
        error = np.linalg.norm(first - second) / np.linalg.norm(first + second) * 2**0.5
        seconds = cpu_seconds(partial(explain, EXPLAINED, 1))
        report[name] = {"seconds": seconds, "error": float(error)}
    return report


def enlarge(study: str, path: str, out: str) -> Report:
    """Writes ten times as many SIMULATED people, each answer drawn within their class."""
    table = pd.concat([pd.read_csv(path)] * 10, ignore_index=True)
    random = np.random.default_rng(1)
    target = cohort.STUDIES[study]["target"]
    for column in table.columns.drop(target):
        table[column] = table.groupby(target)[column].transform(random.permutation)
    table.assign(person_id=table.index).to_csv(out, index=False)
    return {"rows": len(table)}


def main() -> None:
    commands: dict[str, Callable[..., Report]] = {
        "learners": learners,
        "grid": grid,
        "explanations": explanations,
        "enlarge": enlarge,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", choices=commands)
    parser.add_argument("arguments", nargs="*")
    call = parser.parse_args()
    warnings.simplefilter("ignore")
    torch.set_num_threads(1)
    with threadpool_limits(1):
        print(json.dumps(commands[call.command](*call.arguments)))


if __name__ == "__main__":
    main()
