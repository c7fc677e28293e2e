"""The running bot: its networks and connections, outages, voicing, and its control socket."""
