"""The learner's work folder: making it, updating it, and opening it in JupyterLab."""
