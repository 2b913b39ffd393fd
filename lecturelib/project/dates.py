"""Dates as people write them, turned into one trend: the days since a table's first."""

import re
from typing import Any

import pandas as pd

from lecturelib.wording import Refusal, quoted

_CLOCK = re.compile(r"[T ,]+(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))? ?([AP]M)? ?(?:Z|UTC|[-+]\d\d:?\d\d)?$", re.IGNORECASE)
_WEEKDAY = re.compile(r"^(Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*\W+")
_GAP = re.compile(r"[-/., 年月日]+|(?<=\d{4})M(?=\d)|(?<=\d)(?=[A-Za-z]{3})|(?<=[A-Za-z]{3})(?=\d)")
_NAMED = [f"{start}-%{year}" for year in "Yy" for start in ("%d-%b", "%b-%d", "%d-%B", "%B-%d")]
# Each group is tried in turn. Two formats of one group that both fit leave the dates in doubt.
FORMATS = [
    *([each] for each in ("%Y-%m-%d", "%Y-%m", "%m-%Y", "%b-%Y", "%B-%Y", "%Y-%b-%d", *_NAMED, "%b-%y")),
    ["%d-%m-%Y", "%m-%d-%Y"],
    ["%d-%m-%y", "%m-%d-%y"],
]


def parse(cells: "pd.Series[Any]", form: str) -> "pd.Series[Any]":
    """The moments that these cells stand for, or NaT. Any mark may part the fields, and a time zone is ignored."""
    codes, distinct = pd.factorize(cells.astype(str).where(cells.notna(), ""))
    words = pd.Series(distinct, dtype=object).str.strip()
    days = (
        words.str.replace(_CLOCK, "", regex=True)
        .str.replace(_WEEKDAY, "", regex=True)
        .str.replace(_GAP, "-", regex=True)
    )
    days = days.str.replace(r"^((?:18|19|20)\d\d)(\d\d)(\d\d)?$", r"\1-\2-\3", regex=True).str.rstrip("-")
    clock = words.str.extract(_CLOCK)
    hour, minute, second = (clock[part].astype(float).fillna(0) for part in range(3))
    hour = hour.where(clock[3].isna(), hour % 12 + 12 * clock[3].isin(["PM", "pm"]))
    moments = pd.to_datetime(days, format=form, errors="coerce")
    if "%y" in form:  # pandas takes 50 for 2050.
        moments = moments.mask(moments.dt.year > pd.Timestamp.now().year + 10, moments - pd.DateOffset(years=100))
    moments += pd.to_timedelta(3600 * hour + 60 * minute + second, unit="s")
    return moments.iloc[codes].set_axis(cells.index)


def recognize(column: "pd.Series[Any]") -> str | None:
    """The format of a column of dates, or None for any other column. Dates that cannot be trusted are refused."""
    cells = pd.Series([] if column.dtype.kind in "iufb" else column.dropna().unique(), dtype=object)
    sample = cells.iloc[:: len(cells) // 50 + 1]
    if not 2 * sum(bool(re.search(r"\d\d", str(cell))) for cell in sample) > len(sample):
        return None
    for group in FORMATS:
        if all(parse(sample, form).notna().mean() < 0.8 for form in group):
            continue
        readings = {form: parse(cells, form) for form in group}
        first, *others = sorted(group, key=lambda form: readings[form].isna().sum())
        if (odd := cells[readings[first].isna()]).size:
            raise Refusal(f"it holds dates, but {quoted(odd.iloc[0])} is none, or is written in another way.")
        rivals = [readings[form] for form in others if not re.match(r"\d+\.", cells[0])]  # With points, the day leads.
        if first.endswith("%m-%y") or first.endswith("%d-%y"):  # 23-11-03, read backward, is scattered over 30 years.
            backward = parse(cells, "%y-%m-%d")
            if backward.max() - backward.min() < readings[first].max() - readings[first].min():
                rivals.append(backward)
        for doubtful in (cells[rival != readings[first]] for rival in rivals if rival.notna().all()):
            if doubtful.size:
                pattern = first.replace("-", re.sub(r"\w", "", cells[0])[:1])
                raise Refusal(
                    f"it holds dates, and {quoted(doubtful.iloc[0])} can be read in two ways. Say which, as in "
                    f"table[{column.name!r}] = pandas.to_datetime(table[{column.name!r}], format={pattern!r}), "
                    "with the day (%d), the month (%m) and the year in your file's order."
                )
        return first
    return None


def standard(cells: "pd.Series[Any]", form: str) -> "pd.Series[Any]":
    """Dates written year first, which sort and compare rightly as text."""
    return parse(cells, form).astype(str).where(cells.notna())


def days(cells: "pd.Series[Any]", form: str, start: str) -> "pd.Series[float]":
    """The days from `start` to each date, which is written in `form` or year first. NaN for any other cell."""
    moments = pd.to_datetime(cells.astype(str), format="%Y-%m-%d", errors="coerce")
    for each in (form, "%Y-%m-%d"):
        if (left := moments.isna() & cells.notna()).any():
            moments = moments.where(~left, parse(cells.where(left), each))
    elapsed: pd.Series[float] = (moments - pd.Timestamp(start)) / pd.Timedelta(days=1)
    return elapsed
