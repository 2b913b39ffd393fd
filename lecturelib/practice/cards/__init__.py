"""Quizzes, drills, reviews and exams. `card.py` says what they have in common."""
