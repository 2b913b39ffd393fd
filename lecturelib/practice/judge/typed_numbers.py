"""Numbers as people type them."""

import re
import unicodedata
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from .running import Failed, fenced

LONGEST = 2000  # characters
# Words that would change the number if they were taken for its unit.
ARITHMETIC = r"(?:sqrt|root|exp|log|ln|pi|e|x|k|squared|cubed|hundred|thousand|million|billion|over|plus|minus|not)\b"


def as_text(answer: Any) -> str:
    if hasattr(answer, "tolist"):
        answer = answer.tolist()
    return "; ".join(map(as_text, answer)) if isinstance(answer, list | tuple) else str(answer)


def _plain(text: str) -> str:
    text = re.sub(r"(?<=[\d)])[⁰¹²³⁴-⁹]+", "^", text)  # or 10² would be read as 102
    text = unicodedata.normalize("NFKC", re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", text)).replace("⁄", "/")
    text = re.sub(r"[-‐-―−]\s*", "-", re.sub(r"\s*/\s*", "/", text))
    text = re.sub(r"\s*(%|per ?cent\b)", "%", re.sub(r"\band\b|、", ";", text))
    text = re.sub(r"(?:(?<![\w.])[^\W\d]\w*\s*)?[=≈]|^\s*(about|~)|\$", " ", text)  # labels, as in θ0 = 2
    return re.sub(rf"(?<=[\d%])(\s*(?!{ARITHMETIC})[A-Za-z]{{2,}}\b)+\.?(?=\s*(?:[,;)\]]|$))", "", text)  # units


def _number(word: str, percent: bool) -> float:
    whole, _, rest = word.removesuffix("%").removesuffix(".").rpartition("&")
    try:  # Either side may be a decimal, as in 1.5/4. Through float, 1e999999999 is refused at once.
        value = float(Fraction(*(Fraction(float(side)) for side in rest.split("/", 1))))
        value = float(whole) + (-value if whole.startswith("-") else value) if whole else value
    except (ValueError, ArithmeticError):
        said = f"I cannot read this as a number:{fenced(word)}Write a decimal or a fraction, like 0.25 or 1/4."
        raise Failed(said) from None
    return value / 100 if word.endswith("%") and not percent else value


def readings(answer: Any, *, percent: bool) -> Iterator[list[float]]:
    """Each list of numbers that an answer may mean, the plainest first. 0,43 and 1 1/2 may be one number or two."""
    if callable(answer):
        raise Failed("This exercise is worked by hand: give the number, not a function.")
    if len(text := as_text(answer)) > LONGEST:
        raise Failed(f"That is far too long for an answer: more than {LONGEST:,} characters.")
    text = _plain(text)
    grouped = re.sub(r"(?<![\d.])[1-9]\d{0,2}(,\d{3})+(?!\d)", lambda found: found[0].replace(",", ""), text)
    for commas in (text, re.sub(r"(?<![\d.])(\d+),(\d+)(?![\d.])", r"\1.\2", text), grouped):
        for mixed in (commas, re.sub(r"(?<![\d./])(\d+) +(?=\d+/\d)", r"\1&", commas)):
            yield [_number(word, percent) for word in re.findall(r"[^\s,;()\[\]]+", mixed)]
