"""Rulings and erasure. They work the same in a running bot and on a log with none."""
