"""Which player a person on IRC is, and what rights they have."""
