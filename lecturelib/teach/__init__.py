"""Tools for teachers and maintainers, reached through the command line."""
