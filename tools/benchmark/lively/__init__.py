"""The `lively` part: many playing channels on real servers with their stock limits."""
