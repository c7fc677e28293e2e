"""The `quizlog` command: its modules only parse arguments and print results."""
