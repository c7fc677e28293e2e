"""One module for each command or family of them. Each is found by its `COMMANDS`."""
