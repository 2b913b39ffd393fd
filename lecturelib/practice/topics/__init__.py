"""One module a lesson: its exercises, its quiz and its drills."""
