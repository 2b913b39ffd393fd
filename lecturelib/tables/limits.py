"""How large a table may be. Each limit is checked before the work that it bounds."""

from lecturelib.wording import Refusal

BYTES, COLUMNS, CELLS = 500_000_000, 2_000, 100_000_000


def check_size(size: int, verb: str = "is") -> None:
    if size > BYTES:
        raise Refusal(f"it {verb} {size / 1e6:,.0f} MB, and the limit is {BYTES / 1e6:,.0f} MB. Save fewer rows.")


def check_shape(rows: int, columns: int) -> None:
    if columns > COLUMNS:
        raise Refusal(f"it has {columns:,} columns or more, and the limit is {COLUMNS:,}. Save fewer columns.")
    if rows * columns > CELLS:
        raise Refusal(f"it has {rows:,} rows by {columns:,} columns, and the limit is {CELLS:,} cells. Save less.")
