"""What quizzes, drills, reviews and exams have in common."""

from .rows import Layout


class Card(Layout):
    """It shows itself as a cell's last line."""

    def resume(self) -> None:
        """Go to where the record says that the learner left it. A host calls this before it shows the card."""

    def _ipython_display_(self) -> None:
        from .widgets import CardView

        self.resume()
        CardView(self).show()
