"""Homework that marks itself: setting it, collecting it, running it and reporting on it."""
