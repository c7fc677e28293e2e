"""All that people can ask of the bot, from IRC or the control socket, and the one dispatcher."""
