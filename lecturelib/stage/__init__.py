"""The projector: one figure at a time, with its question."""
