import io

import numpy as np
import pandas as pd
import pytest

from lecturelib import datasets, project
from lecturelib.project import dates

DAYS = pd.Timestamp("2023-11-03") + pd.to_timedelta(np.arange(40) * 9, "D")


def dated(written):
    x = np.random.default_rng(0).normal(size=40)
    return pd.DataFrame({"when": written, "x": x, "y": 7 + 0.5 * np.arange(40) * 9 + 20 * x})


def said(task):
    return " ".join(repr(task).split())


@pytest.mark.parametrize(
    "form",
    [
        *("%Y-%m-%d", "%d-%b-%Y", "%Y/%m/%d", "%d.%m.%Y", "%d/%m/%y", "%m/%d/%Y", "%B %d, %Y", "%d %b %y", "%Y%m%d"),
        *("%Y-%m-%dT00:00:00Z", "%m/%d/%Y 12:00 AM", "%A, %B %d, %Y", "%d%b%Y", "%d. %m. %Y", None),
    ],
)
def test_a_date_is_one_trend_in_days(form):
    table = dated(DAYS.strftime(form) if form else DAYS)
    task = project.Task(table, "y", ["when", "x"])
    model = project.fit(task, task.split()[0], lam=0)
    assert model.weights["weight"].to_dict() == pytest.approx(
        {"intercept": 7, "when (days since 2023-11-03)": 0.5, "x": 20}
    )
    new = [{"when": "2024-11-02", "x": 0}, {"when": table["when"][2], "x": 0}]
    assert model.predict(new)["y"].tolist() == pytest.approx([7 + 365 / 2, 16])
    with pytest.raises(ValueError, match="a date such as 2023-11-03 is needed"):
        model.predict({"when": "soon", "x": 0})
    assert "To use them as a trend" in said(project.Task(table, "y"))


def test_two_digits_of_a_year_do_not_reach_far_into_the_future():
    task = project.Task(dated([f"15-Mar-{year % 100:02}" for year in range(1962, 2002)]), "y", ["when"])
    assert "days since 1962-03-15, up to 2001-03-15" in said(task)


def test_hours_count_as_parts_of_a_day():
    task = project.Task(
        dated(pd.date_range("2024-01-31", periods=40, freq="30min").strftime("%Y-%m-%d %I:%M %p")), "y", ["when"]
    )
    assert task.encoder(np.arange(40))(task.rows)[:, 0] == pytest.approx(np.arange(40) / 48)


@pytest.mark.parametrize(
    ("cells", "reason"),
    [
        (
            pd.date_range("2020-01-01", periods=40, freq="MS").strftime("%d/%m/%Y"),
            '"01/02/2020" can be read in two ways',
        ),
        (DAYS.strftime("%y-%m-%d"), "can be read in two ways"),
        ([*DAYS[:-1].strftime("%Y-%m-%d"), "2024-02-31"], '"2024-02-31" is none'),
    ],
)
def test_a_date_in_doubt_is_not_guessed(cells, reason):
    task = project.Task(dated(cells), "y", ["when", "x"])
    assert task.features == ["x"] and reason in said(task)


def test_ranges_and_codes_stay_categories():
    for names in (["10-14", "15-19"], ["A-12", "B-20"], ["1990s", "2000s"]):
        assert '"when" (2 categories)' in said(project.Task(dated(names * 20), "y", ["when", "x"]))


def holed():
    rng = np.random.default_rng(0)
    table = dated(DAYS.strftime("%d %b %Y")).assign(kind=rng.choice(list("pqr"), 40), z=rng.normal(size=40))
    table = table.mask((rng.random(table.shape) < 0.2) & (table.columns != "y"))
    table.loc[0, "y"], table.loc[1, "z"] = np.nan, np.inf
    return table


@pytest.mark.parametrize("degree", [1, 2])
def test_holes_are_filled_as_scikit_learn_would(degree):
    table = holed()
    assert "With fill=True" in said(project.Task(table, "y", table.columns))
    task = project.Task(table, "y", table.columns, fill=True)
    assert len(task.rows) == 39 and "filled with the mean of the training rows" in said(task)
    train, test = task.split()
    model, names = project.fit(task, train, degree, 0.01), {"task": task, "train": train}
    exec(model.sklearn(), names)
    theirs = names["pipeline"].predict(names["X"][test])
    np.testing.assert_allclose(model.predict(task.rows.iloc[test])["y"], theirs)


def test_the_test_rows_have_no_say_in_the_filling():
    task = project.Task(holed(), "y", ["x", "kind"], fill=True)
    train, test = task.split()
    task.rows.loc[test, ["x", "kind"]] = 1e6, "r"
    seen, model = task.rows.iloc[train], project.fit(task, train)
    usual = {"x": seen["x"].mean(), "kind": seen["kind"].value_counts().idxmax()}
    assert model.predict({"x": None, "kind": None})["y"][0] == pytest.approx(model.predict(usual)["y"][0])


def test_the_readers_doubts_reach_the_task():
    rows = "".join(f"2024010{i},{i * i % 7}.5\n" for i in range(1, 10))
    assert (
        "If it holds dates" in project.Task(datasets.read_table(io.BytesIO(f"day,y\n{rows}".encode())), "y").warnings[0]
    )


@pytest.mark.parametrize("afternoon", ["PM", "pm", "Pm"])
def test_the_afternoon_is_twelve_hours_later_however_it_is_written(afternoon):
    assert dates.parse(pd.Series([f"2024-01-05 3:00 {afternoon}"]), "%Y-%m-%d")[0] == pd.Timestamp("2024-01-05 15:00")


def test_columns_of_dates_and_with_gaps_may_be_named_self():
    table = dated(DAYS)
    assert "one trend" in said(project.Task(table.rename(columns={"when": "self"}), "y", ["self", "x"]))
    table.loc[3, "x"] = np.nan
    assert len(project.Task(table.rename(columns={"x": "self"}), "y", fill=True).rows) == 40
