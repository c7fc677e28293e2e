"""Measures the judge. docs/judging.md has the figures."""
