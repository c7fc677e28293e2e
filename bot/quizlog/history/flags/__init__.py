"""Signs of cheating, worked out from the stored attempts. docs/flags.md states the rules."""
