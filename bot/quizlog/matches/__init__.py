"""Runs matches: gives a game its inputs, stores its events, and delivers its messages."""
