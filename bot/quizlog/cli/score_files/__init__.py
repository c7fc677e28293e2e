"""Reads the files that `quizlog import-scores` takes. Start at `reading.py`."""
