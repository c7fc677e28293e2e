"""The score files of other bots, each made into a table for `score_tables`."""
