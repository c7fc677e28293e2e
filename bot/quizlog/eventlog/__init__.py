"""How events are stored: their form, their streams, their projections, and the way to append."""
