"""What more than one command needs: files, notebook files, templates, markup and a local server."""
