"""A module for each game, with its players and its checks. To add one, give it these and list it.

NAME, TITLE                       as in the log, and as in a match's first line
BANKS                             each bank setting, with the text of its file
settings(random, haste)           its other settings for one run
start(crowd, person)              someone starts it
meanwhile(crowd, person)          someone does something unasked while it runs
hear(crowd, text)                 the players react to a line of the bot's
note(match, event)                keeps its own account of the log, and may object
check(chronicle, place, text)     holds a line of the bot's against that account
"""

from tests.simulation.games import challenger, hint, one_vs_100, quiz_night, trivia

GAMES = {game.NAME: game for game in (hint, one_vs_100, challenger, trivia, quiz_night)}
