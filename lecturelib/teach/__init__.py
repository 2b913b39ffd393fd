"""This package holds one released name, which JupyterHubs have in their settings. See `storage.py`."""
