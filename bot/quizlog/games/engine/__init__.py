"""What all games share: events, state, common rules and messages, and what a game declares."""
