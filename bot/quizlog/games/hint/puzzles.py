"""Reads what a host sends: `answer : question`, with a final `-n` to clear the board."""

import re

from quizlog.games.engine.inputs import Command
from quizlog.games.engine.scrambling import scramble
from quizlog.games.engine.translator import Refusal
from quizlog.games.engine.turn import Turn
from quizlog.games.hint.events import Puzzle, PuzzleQueued
from quizlog.games.hint.state import Play, Settings
from quizlog.questions.model import Question
from quizlog.text import plain

QUEUE_LENGTH = 5
LONGEST_ANSWER = 100

_CLEARS = re.compile(r" -n$", re.IGNORECASE)


def read_puzzle(turn: Turn[Settings, Play], command: Command) -> PuzzleQueued | Refusal:
    if not (command.private or command.arguments) and turn.match.live_round:
        return Refusal("The puzzle's line has the only hint. {p}repeat says it again.")
    if not command.private:
        return Refusal("Send puzzles privately: /msg {bot} {p}hint {channel} answer : question")
    text, clears = _CLEARS.subn("", plain(command.arguments))
    answer, clue = _split(text)
    if not (answer and clue):
        return Refusal("Write a puzzle as: {p}hint {channel} answer : question")
    if len(answer) > LONGEST_ANSWER:
        return Refusal("An answer can have {most} characters at most.", most=LONGEST_ANSWER)
    if clears and not command.actor.rank.meets(turn.settings.clear_by):
        return Refusal("You may not clear the board in {channel}. Send the puzzle without -n.")
    if len(turn.play.queue) >= QUEUE_LENGTH:
        return Refusal("The queue is full. Send the puzzle again after this round.")
    question = Question(clue, (answer,))
    scrambled = scramble(question, turn.match.channel_settings.language, turn.random)
    if scrambled is None:
        return Refusal("That answer cannot be scrambled: it needs a word with different letters.")
    return PuzzleQueued(command.actor.player, Puzzle(question, scrambled), bool(clears))


def _split(text: str) -> tuple[str, str]:
    separator = ":" if text.count(":") == 1 else " : "
    answer, _, clue = text.partition(separator)
    return answer.strip(), clue.strip()
