"""Read-only pages and JSON over `history`. It uses only the interface that all games share."""
