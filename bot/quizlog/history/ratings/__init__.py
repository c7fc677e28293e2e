"""Ratings: who beat whom in each match, and what follows from that. See docs/ratings.md."""
