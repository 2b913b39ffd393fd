"""The course as a static website. `session` and `outputs` also run in the reader's browser."""
