"""The real bot on a practice network, with simulated players and a client in the terminal."""
