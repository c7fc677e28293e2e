"""One channel: its settings, its questions, and what the bot says there."""
