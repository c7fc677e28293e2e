"""Signs of cheating, worked out from the stored attempts. See docs/reference/flags.md."""
