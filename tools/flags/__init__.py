"""Measures the flags on simulated players. docs/flags.md states their model."""
