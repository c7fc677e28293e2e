"""Measures the judge. docs/reference/judging.md has the figures."""
