"""`award`: a round goes to another player."""

from quizlog.games.engine.ruling_events import Ruled
from quizlog.games.engine.translator import phrase
from quizlog.history import people, question_rounds
from quizlog.moderation import match_checks
from quizlog.moderation.match_handle import MatchHandle
from quizlog.moderation.match_ruling import MatchRuling
from quizlog.moderation.request import ROUND, RulingContext, RulingRefused


class Award(MatchRuling, frozen=True, kw_only=True, tag="award"):
    """Give a round to a player, and take it from its winner. In Challenger, mark them right."""

    CLI = "MATCH --round N --player NAME"
    IRC = rf"{ROUND} (?P<player>\S+)"
    IRC_USAGE = phrase("Type {p}award [match] round player reason")
    IRC_HELP = phrase("It gives the round to that player, and takes it from its winner.")
    LINE = phrase("Ruling {id}: round {round} of match {match} is awarded to {name}.")

    round: int
    player: str

    def check(self, context: RulingContext, handle: MatchHandle, ruled: Ruled) -> None:
        match, player, number = handle.state, ruled.player, self.round
        match_checks.require_points(handle.game)
        match_checks.require_not_void(match)
        match_checks.require_eligible(match, player)
        score = match_checks.closed_round(match, number)
        if score.voided:
            raise RulingRefused("Round {round} is void.", round=number)
        if score.asked and player not in score.asked:
            raise RulingRefused("Round {round} was not put to that player.", round=number)
        if player == score.winner or (score.asked and player in score.points):
            raise RulingRefused("That player has round {round} already.", round=number)
        if player in match.seats.with_teammates(score.points if match.seats.teams else ()):
            raise RulingRefused("That player's team has round {round} already.", round=number)
        if player == score.host:
            raise RulingRefused("Hosts cannot score on their own puzzles.")
        asked = question_rounds.posed(context.reader, match.id, number)
        author = asked and asked.draw and asked.draw.author
        if author and player in people.counted_as_one(context.reader, author):
            raise RulingRefused("That player submitted the question, and cannot score on it.")
        if match.seats.taken and not score.asked:
            raise RulingRefused("Round {round} was never judged.", round=number)


KIND = Award
