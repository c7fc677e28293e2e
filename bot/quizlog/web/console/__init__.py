"""`quizlog web --console`. It reads the log, and asks the bot for every right and every change."""
