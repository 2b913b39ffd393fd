"""Links to neighboring files, which lead nowhere once a notebook travels alone."""

import re

FILE = r"(?P<file>[\w%./-]+\.\w+)(?![\w:])"
LINKS = [
    rf"!\[(?P<words>[^\]]*)\]\({FILE}[^)]*\)",
    rf"\[(?P<words>[^\]]*)\]\({FILE}[^)]*\)",
    rf"""<a [^>]*href=["']{FILE}[^>]*>(?P<words>.*?)</a>""",
    rf"""<img [^>]*src=["']{FILE}[^>]*>""",
    rf"^ *\[[^\]]+\]: *{FILE}.*",
]


def unlinked(markdown: str) -> str:
    """Without its links to other notebooks, as on Colab."""
    return re.sub(r"\[([^\]]+)\]\((?:\w+\.ipynb|#)[^)]*\)", r"\1", markdown)


def without_files(markdown: str) -> tuple[str, list[str]]:
    """On Colab a link to a neighboring file leads nowhere. The text with such links as plain words, and their files."""
    lost: list[str] = []

    def words(link: re.Match[str]) -> str:
        lost.extend(filter(None, [link["file"]]))
        return link.groupdict().get("words", "") if link["file"] else link[0]

    labels = re.findall(rf"(?m)^ *\[([^\]]+)\]: *{FILE}", markdown)
    for label, _ in labels:
        markdown = re.sub(rf"!?\[([^\]]*)\]\[{re.escape(label)}\]", r"\1", markdown)
    for link in LINKS:
        markdown = re.sub(rf"(?m)`+[^`]*`+|\$[^$\n]*\$|{link}", words, markdown)  # Code and formulas are passed over.
    return markdown, lost
