"""Which model a target calls for."""

from lecturelib.names import unknown
from lecturelib.wording import Refusal, quoted

from .screening import Series, absent, is_numeric

MODELS = ("linear", "logistic", "softmax")
CLASSES = 30  # the most that a target may have
CLASS_ROWS = 3  # one each for training, validation and test


def choose_model(target: Series, wanted: str | None = None) -> tuple[str, str]:
    """The model for a target, and the reason. `wanted` overrules, where that model can work at all."""
    values, name = target[~absent(target)], quoted(target.name)
    sizes = values.value_counts()
    distinct, numeric = len(sizes), is_numeric(target)
    if distinct < 2:
        raise Refusal(f"{name} is {'constant' if distinct else 'empty'}, so there is nothing to predict.")
    # A class of one or two rows will be left out, so it does not count toward the choice.
    common = int((sizes >= CLASS_ROWS).sum())
    if distinct == 2 or (not numeric and common == 2):
        model, why = "logistic", f"{name} has two {'' if distinct == 2 else 'common '}values, so it is a yes or no"
    elif not numeric:
        model, why = "softmax", f"{name} is text with {distinct:,} different values, which are classes"
    elif distinct <= 10 and len(values) >= 5 * distinct and (values % 1 == 0).all():
        model = "softmax"
        why = f"{name} takes just {distinct} whole values, like class labels (if they are amounts, choose linear)"
    else:
        model, why = "linear", f"{name} is a number that takes {distinct:,} different values"
    if wanted not in (None, model):
        if wanted not in MODELS:
            raise Refusal(unknown("model", wanted, MODELS))
        model, why = wanted, f"you chose it. The suggestion was {model}: {why}"
    if model == "linear" and not numeric and distinct > 2:
        raise Refusal(f"Linear regression predicts a number, and {name} is text. Choose softmax.")
    if model == "logistic" and distinct > 2 and common != 2:
        raise Refusal(f"Logistic regression needs two classes, and {name} has {distinct:,} values. Choose another.")
    if model != "linear" and (common > CLASSES or common < 2):
        raise Refusal(
            f"{name} has {distinct:,} different values, {common:,} of them in {CLASS_ROWS} rows or more. "
            f"A classifier needs from 2 to {CLASSES} such classes. Choose another target or model."
        )
    return model, f"{model.capitalize()} regression, because {why}."
