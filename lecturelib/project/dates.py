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
SAMPLE = 50  # about so many cells choose a group of formats, which must then fit them all
MOSTLY = 0.8  # With this share of dates in it, a column's other cells are faults rather than categories.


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
    afternoon = clock[3].astype(str).str.upper() == "PM"
    hour = hour.where(clock[3].isna(), hour % 12 + 12 * afternoon)
    moments = pd.to_datetime(days, format=form, errors="coerce")
    if "%y" in form:  # pandas takes 50 for 2050.
        moments = moments.mask(moments.dt.year > pd.Timestamp.now().year + 10, moments - pd.DateOffset(years=100))
    moments += pd.to_timedelta(3600 * hour + 60 * minute + second, unit="s")
    return moments.iloc[codes].set_axis(cells.index)


def _refuse_a_second_reading(cells: "pd.Series[Any]", form: str, others: list[str]) -> None:
    """Refuse dates that another format also fits, if it makes other days of them."""
    reading = parse(cells, form)
    day_leads = re.match(r"\d+\.", str(cells[0]))  # Nobody writes 11.03.2023 for the third of November.
    rivals = [] if day_leads else [parse(cells, other) for other in others]
    if form.endswith(("%m-%y", "%d-%y")):  # 23-11-03, read backward, is scattered over 30 years.
        year_first = parse(cells, "%y-%m-%d")
        if year_first.max() - year_first.min() < reading.max() - reading.min():
            rivals.append(year_first)
    for rival in rivals:
        doubtful = cells[rival != reading]
        if rival.notna().all() and doubtful.size:
            pattern = form.replace("-", re.sub(r"\w", "", cells[0])[:1])
            raise Refusal(
                f"it holds dates, and {quoted(doubtful.iloc[0])} can be read in two ways. Say which, as in "
                f"table[{cells.name!r}] = pandas.to_datetime(table[{cells.name!r}], format={pattern!r}), "
                "with the day (%d), the month (%m) and the year in your file's order."
            )


def recognize(column: "pd.Series[Any]") -> str | None:
    """The format of a column of dates, or None for any other column. Dates that cannot be trusted are refused."""
    cells = pd.Series([] if column.dtype.kind in "iufb" else column.dropna().unique(), dtype=object, name=column.name)
    sample = cells.iloc[:: len(cells) // SAMPLE + 1]
    with_digits = sum(bool(re.search(r"\d\d", str(cell))) for cell in sample)
    if with_digits <= len(sample) / 2:
        return None
    for group in FORMATS:
        if any(parse(sample, form).notna().mean() >= MOSTLY for form in group):
            unread = {form: cells[parse(cells, form).isna()] for form in group}
            best, *others = sorted(group, key=lambda form: unread[form].size)
            if unread[best].size:
                odd = quoted(unread[best].iloc[0])
                raise Refusal(f"it holds dates, but {odd} is none, or is written in another way.")
            _refuse_a_second_reading(cells, best, others)
            return best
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
