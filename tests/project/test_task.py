import numpy as np
import pandas as pd
import pytest

from lecturelib import datasets, project


@pytest.fixture
def table():
    rng = np.random.default_rng(0)
    a, b, noise = rng.normal(size=(3, 60))
    return pd.DataFrame({"a": a, "b": b, "kind": rng.choice(list("pqr"), 60), "y": a - b + noise})


def said(task):
    return " ".join(repr(task).split())


@pytest.mark.parametrize(
    ("name", "target", "model"),
    [
        ("penguins", "body_mass_g", "linear"),
        ("penguins", "sex", "logistic"),
        ("penguins", "species", "softmax"),
        ("tumors", "malignant", "logistic"),
        ("digits", "digit", "softmax"),
    ],
)
def test_the_target_picks_the_model(name, target, model):
    task = project.Task(datasets.load(name), target)
    assert task.model == model
    assert task.reason.startswith(f'{model.capitalize()} regression, because "{target}"')


def test_a_sound_table_gets_no_remarks(table):
    task = project.Task(table, "y")
    assert (task.features, task.notes, task.warnings) == (["a", "b", "kind"], [], [])


@pytest.mark.parametrize(
    ("name", "column", "reason"),
    [
        ("one", lambda t: 0.1, "constant"),
        ("copy", lambda t: t["a"], 'duplicates "a"'),
        ("in_cm", lambda t: 2.54 * t["b"] + 1, 'duplicates "b"'),
        ("KIND", lambda t: t["kind"].str.upper(), 'duplicates "kind"'),
        ("PassengerId", lambda t: t.index * 7, "looks like an id"),
        ("name", lambda t: [f"n{i}" for i in t.index], "an id, a date or free text"),
        ("day", lambda t: [f"2026-01-0{i % 9 + 1}" for i in t.index], "holds dates"),
        ("sparse", lambda t: t["a"].where(t.index < 5), "55 of its 60 values are missing"),
    ],
)
def test_a_useless_column_is_left_out_and_costs_no_rows(table, name, column, reason):
    task = project.Task(table.assign(**{name: column}), "y")
    assert (task.features, len(task.rows)) == (["a", "b", "kind"], 60)
    assert task.notes[0].startswith(f'"{name}" is left out')
    assert reason in said(task)


def test_rows_left_out_are_counted(table):
    table.loc[:2, "a"], table.loc[2:3, "y"] = np.nan, np.inf
    assert '4 rows left out for a missing value, in "a" (3), "y" (2).' in said(project.Task(table, "y"))


@pytest.mark.parametrize("leak", [lambda t: 3 * t["y"], lambda t: np.exp(t["y"])])
def test_a_leak_is_named(table, leak):
    assert '"hint" gives the target away' in said(project.Task(table.assign(hint=leak), "y"))


@pytest.mark.parametrize(
    ("change", "warning"),
    [
        (lambda t: t.assign(y=t["a"] + t["b"]), "Together the features give the target away"),
        (lambda t: t.assign(kind=["Yes", "yes", "No"] * 20), 'both "Yes" and "yes"'),
        (lambda t: pd.concat([t, t]), "50% of the rows repeat"),
    ],
)
def test_other_warnings(table, change, warning):
    assert warning in said(project.Task(change(table), "y"))


def test_separable_classes_are_explained_and_fitted(table):
    task = project.Task(table.assign(y=table["a"] > table["b"]), "y")
    assert "separable" in said(task)
    train, test = task.split()
    assert project.fit(task, train).errors(test)[0] < 0.2


def test_a_rare_class_is_left_out_and_one_of_three_rows_is_in_every_fit(table):
    table.loc[:1, "kind"], table.loc[2:4, "kind"] = "two", "three"
    task = project.Task(table, "kind")
    assert 'too rare to both learn and test: "two" (2)' in said(task)
    for seed in range(10):
        train, test = task.split(seed=seed)
        assert sorted([*train, *test]) == list(range(58))
        assert set(task.y[test]) == {0, 1, 2, 3}
        for fit, held in task.folds(train, seed=seed):
            assert sorted([*fit, *held]) == sorted(train)
            assert set(task.y[fit]) == {0, 1, 2, 3}


def test_more_features_than_rows_and_too_many_columns():
    task = project.Task(pd.DataFrame(np.random.default_rng(0).normal(size=(20, 400))), "0")
    assert "more features than training rows" in said(task)
    train, _ = task.split()
    assert project.fit(task, train).errors(train)[0] < 0.01
    with pytest.raises(ValueError, match="Degree 8 makes too many columns: 3,193"):
        project.fit(task, train, degree=8)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (("yy",), "Did you mean 'y'"),
        (("kind", None, "linear"), "is text"),
        (("kind", None, "logistic"), "needs two classes"),
        (("y", None, "softmax"), "classifier needs"),
        (("y", []), "No feature"),
    ],
)
def test_an_impossible_choice_names_its_cause(table, arguments, reason):
    with pytest.raises(ValueError, match=reason):
        project.Task(table, *arguments)
