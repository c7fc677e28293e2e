"""What lenient judging accepts beyond strict judging. `matching.py` is the way in."""
