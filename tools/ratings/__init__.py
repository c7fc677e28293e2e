"""Measures how well ratings and points order simulated players of known skill."""
