"""Typed settings and their loader."""

# Here, so that a command with no config can find the log without importing the settings.
DEFAULT_DATABASE = "quizlog.db"
