"""A Trivia match that waits for its players, and in which "paris" is always right."""

from tests.support.banks import trivia_bank


def settings(folder):
    bank = trivia_bank(folder, *(f"Question {number}?*Paris" for number in range(9)))
    return bank | {"round_seconds": 300, "pause_seconds": 0}


def start(player, rounds=3):
    player.say("#games", f"!trivia {rounds}")
    player.hear(r"\[Q1\]")


def answer(player):
    """Answers right. Returns the bot's verdict."""
    player.say("#games", "paris")
    return player.hear("Correct")


def guesses(running):
    """The text of each attempt in the newest match, whether it counted or not."""
    events = running.read("replay", "last")["events"]
    return [event["text"] for event in events if event["type"] == "attempt"]
