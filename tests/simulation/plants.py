"""A bug for each checker to catch. Each takes pytest's `monkeypatch` and breaks the bot with it."""

import logging

from quizlog import token_bucket
from quizlog.channels import backlog
from quizlog.eventlog import store
from quizlog.games.engine import events, netsplit_excuses, shared_rules, signup
from quizlog.games.hint import board
from quizlog.games.hint import state as hint
from quizlog.games.quiz_night import receipts
from quizlog.games.trivia import rules as trivia
from quizlog.history import matches, question_rounds, reports, ruling_effects
from quizlog.history.periods import Span
from quizlog.history.seasons import Season
from quizlog.irc import (
    connect_queue,
    incoming_limits,
    message_routes,
    outbox,
    state,
    throttle,
)
from quizlog.matches import announcer, audience, channel_clocks, runner
from quizlog.moderation import stepwise_scores
from quizlog.players import bans
from quizlog.runtime import connections, missed_results, splits
from quizlog_storage import log, writer
from tests.simulation import faults
from tests.simulation.families import Ergo, InspIRCd, Ircu, Modern, Solanum
from tests.simulation.setups import Setup


def speaks_before_the_commit(patch):
    submit = writer.Writer.submit

    def hasty(self, entries, committed=None, meanwhile=None):
        if committed and not any(entry.type == "match.ended" for entry in entries):
            committed(entries)
            committed = None
        submit(self, entries, committed)

    patch.setattr(writer.Writer, "submit", hasty)


def counts_a_point_twice(patch):
    apply = hint._apply_to_board

    def twice(play, event):
        return apply(apply(play, event) if isinstance(event, events.PointsWon) else play, event)

    patch.setattr(hint, "_apply_to_board", twice)


def gives_clues_for_free(patch):
    patch.setattr(trivia, "worth", lambda match: 1 if trivia.is_list(match) else 3)


def stores_times_in_whole_seconds(patch):
    to_entry = store.to_entry
    patch.setattr(store, "to_entry", lambda *given: to_entry(*given[:3], int(given[3])))


def projects_what_is_not_in_the_events(patch):
    store_rows = log.Log.store

    def stamping(self, prepared):
        rows = store_rows(self, prepared)
        self._db.conn.execute("UPDATE matches SET started_at = started_at + 1")
        return rows

    patch.setattr(log.Log, "store", stamping)


def punishes_silence_without_a_probe(patch):
    patch.setattr(runner.MatchRunner, "_ring", lambda self: self.feed(runner.inputs.Due()))


def lag(run, crowd):
    """Of one network alone, and for good."""
    for wire in run.life.wires if run.life else ():
        wire.lag = 4 if wire.server.name == "away" else wire.lag


def reveals_with_the_quickest_channel(patch):
    clocks = channel_clocks.ChannelClocks
    patch.setattr(clocks, "have_started", lambda self, _: any(self._until.values()))
    patch.setattr(clocks, "have_ended", lambda self, _: bool(self._over))


def tells_all_players_a_teams_answer(patch):
    for_attempt = receipts.for_attempt

    def for_all(event, match, *rest):
        for message in for_attempt(event, match, *rest):
            players = match.seats.taken if message.receipt else [message.to]
            yield from (message._replace(to=player) for player in players)

    patch.setattr(receipts, "for_attempt", for_all)


def lets_the_quickest_channel_answer_on(patch):
    patch.setattr(channel_clocks.ChannelClocks, "is_over", lambda *_: False)


def closes_every_channel_with_the_quickest(patch):
    patch.setattr(channel_clocks.ChannelClocks, "is_over", lambda self, _: bool(self._over))


def times_answers_from_the_quickest_channel(patch):
    patch.setattr(audience.Audience, "delay", lambda *_: 0.0)


def does_not_wait_for_a_netsplit(patch):
    interrupt = shared_rules._interrupt
    patch.setattr(
        shared_rules,
        "_interrupt",
        lambda turn, why: why.cause == "netsplit" or interrupt(turn, why),
    )


def asks_a_raced_question_again(patch):
    patch.setattr(shared_rules, "_is_spoiled", lambda *_: False)


def keeps_the_seats_of_the_absent(patch):
    patch.setattr(signup, "free_absent", lambda *_: False)


def plays_on_to_nobody(patch):
    patch.setattr(signup, "is_nobody_playing", lambda _: False)


def melts_whoever_has_scored(patch):
    after_round = board.Board.after_round
    patch.setattr(board.Board, "after_round", lambda self, _: after_round(self, ()))


def lets_a_stalled_link_cost_players(patch):
    patch.setattr(netsplit_excuses, "review", lambda *_: None)


def believes_every_typed_split(patch):
    patch.setattr(splits, "_MOST_WAITS", -1)
    patch.setattr(splits.SplitMonitor, "_is_crowd", True)


def leaves_a_refused_result_unsaid(patch):
    patch.setattr(backlog.Backlog, "add_result", lambda self, message, *_: message)


def says_nothing_after_a_crash(patch):
    patch.setattr(missed_results.MissedResults, "say_after_start", lambda self: None)


def shows_a_live_answer_in_replays(patch):
    patch.setattr(events.RoundPosed, "while_live", lambda self: self)


def logs_a_live_answer(patch):
    to_entry = store.to_entry

    def telling(match, event, *when):
        logging.getLogger("quizlog").debug("storing %s", event)
        return to_entry(match, event, *when)

    patch.setattr(store, "to_entry", telling)


def forgets_the_prefix_that_servers_add(patch):
    patch.setattr(message_routes.Routes, "source_bytes", lambda self: 0)


def sends_for_free(patch):
    patch.setattr(token_bucket.TokenBucket, "spend", lambda *_: None)


def queues_every_reply(patch):
    patch.setattr(outbox, "_MOST_REPLIES", 10**6)
    patch.setattr(outbox.Outbox, "_is_worth_queueing", lambda *_: True)


def resumes_with_no_timer(patch):
    deadline = shared_rules.deadline

    def lost(match):
        return None if match.window and match.window.opened.again else deadline(match)

    patch.setattr(shared_rules, "deadline", lost)


def erases_only_the_first_event(patch):
    erase = log.Log.erase
    patch.setattr(log.Log, "erase", lambda self, entry, seqs: erase(self, entry, seqs[:1]))


def shows_an_earlier_board_without_its_rulings(patch):
    patch.setattr(ruling_effects, "_correction", lambda *_: [])


def lists_only_the_matches_that_someone_was_seen_in(patch):
    patch.setattr(matches, "THEIR_MATCHES", matches.THEIR_MATCHES.partition("UNION")[0])


def dismisses_reports_with_a_dispute(patch):
    patch.setattr(reports, "dismisses", lambda *_: "kind = 'dismiss'")


def leaves_half_an_import(patch):
    patch.setattr(stepwise_scores.score_imports, "unfinished", lambda reader: None)


def raises_while_speaking(patch):
    patch.setattr(announcer, "seal", None)


def ignores_what_the_server_charges(patch):
    patch.setattr(throttle.Throttle, "owe", lambda *_: None)


def leaves_a_coloured_line_refused(patch):
    patch.setattr(outbox.Outbox, "say_again", lambda *_: None)


def leaves_a_throttled_line_dropped(patch):
    patch.setattr(outbox.Outbox, "say_again", lambda *_: None)


def ignores_the_limit_on_targets(patch):
    patch.setattr(message_routes.Routes, "limit_targets", lambda *_: None)
    patch.setattr(outbox.Outbox, "fall_back", lambda *_: None)


def never_suspects_a_rush(patch):
    patch.setattr(incoming_limits.IncomingLimits, "dropped_since", lambda *_: False)


def obeys_history(patch):
    read = state.NetworkState.read

    def hasty(self, line, now):
        yield from read(self, line, now)
        if line.command == "366":
            yield from self._become_ready(line.params[1])

    patch.setattr(state.NetworkState, "read", hasty)


def keeps_two_links_with_one_nick(patch):
    patch.setattr(connections.Connections, "notice_shared_nick", lambda *_: False)


def dials_without_a_pause(patch):
    patch.setattr(connect_queue.ConnectQueue, "open_at", lambda self: float("-inf"))


def closes_a_season_without_its_last_seconds(patch):
    patch.setattr(Season, "span", property(lambda each: Span(each.since, each.before - 20_000)))


def hears_the_banned(patch):
    patch.setattr(bans.Bans, "of", lambda *_: [])


def lists_a_live_answer(patch):
    def with_answers(reader, include_closed=False):
        for id_, report in with_ids(reader, include_closed):
            asked = question_rounds.posed(reader, report.match, report.round).question
            yield id_, report._replace(question=asked.answers[0])

    with_ids = reports.with_ids
    patch.setattr(reports, "with_ids", with_answers)


# With the checker that must catch each.
PLANTS = {
    speaks_before_the_commit: "committed",
    counts_a_point_twice: "scores",
    gives_clues_for_free: "scores",
    stores_times_in_whole_seconds: "recovery",
    projects_what_is_not_in_the_events: "projections",
    punishes_silence_without_a_probe: "outage",
    does_not_wait_for_a_netsplit: "outage",
    asks_a_raced_question_again: "races",
    keeps_the_seats_of_the_absent: "seats",
    plays_on_to_nobody: "seats",
    melts_whoever_has_scored: "scores",
    lets_a_stalled_link_cost_players: "splits",
    believes_every_typed_split: "splits",
    leaves_a_refused_result_unsaid: "results",
    says_nothing_after_a_crash: "results",
    shows_a_live_answer_in_replays: "secrets",
    logs_a_live_answer: "secrets",
    forgets_the_prefix_that_servers_add: "lines",
    sends_for_free: "pace",
    queues_every_reply: "queues",
    resumes_with_no_timer: "progress",
    erases_only_the_first_event: "erasure",
    shows_an_earlier_board_without_its_rulings: "traces",
    lists_only_the_matches_that_someone_was_seen_in: "traces",
    dismisses_reports_with_a_dispute: "traces",
    leaves_half_an_import: "imports",
    raises_while_speaking: "exceptions",
    ignores_what_the_server_charges: "flood",
    leaves_a_coloured_line_refused: "losses",
    leaves_a_throttled_line_dropped: "losses",
    ignores_the_limit_on_targets: "losses",
    never_suspects_a_rush: "rush",
    obeys_history: "repeats",
    keeps_two_links_with_one_nick: "repeats",
    dials_without_a_pause: "throttle",
    hears_the_banned: "bans",
    closes_a_season_without_its_last_seconds: "seasons",
    lists_a_live_answer: "secrets",
}
# These show only in linked channels, and soonest where one of them lags.
OF_LINKS = {
    reveals_with_the_quickest_channel: "early reveal",
    tells_all_players_a_teams_answer: "early reveal",
    lets_the_quickest_channel_answer_on: "equal time",
    closes_every_channel_with_the_quickest: "equal time",
    times_answers_from_the_quickest_channel: "equal time",
}
PLANTS |= OF_LINKS
# The fault that brings a bug to light, where waiting for it by chance would take long.
PROVOKED_BY = {
    punishes_silence_without_a_probe: faults.lag,
    does_not_wait_for_a_netsplit: faults.netsplit,
    asks_a_raced_question_again: faults.crash,
    keeps_the_seats_of_the_absent: faults.dropout,
    lets_a_stalled_link_cost_players: faults.stalled_server_link,
    believes_every_typed_split: faults.typed_splits,
    leaves_a_refused_result_unsaid: faults.mute,
    says_nothing_after_a_crash: faults.crash_at_a_point,
    queues_every_reply: faults.flood,
    erases_only_the_first_event: faults.forget,
    shows_an_earlier_board_without_its_rulings: faults.late_ruling,
    lists_only_the_matches_that_someone_was_seen_in: faults.late_ruling,
    dismisses_reports_with_a_dispute: faults.ruling,
    leaves_half_an_import: faults.import_cut_short,
    leaves_a_coloured_line_refused: faults.colour_ban,
    leaves_a_throttled_line_dropped: faults.rush,
    ignores_the_limit_on_targets: faults.visitors,
    never_suspects_a_rush: faults.rush,
    keeps_two_links_with_one_nick: faults.second_link,
    dials_without_a_pause: faults.lost_link,
    hears_the_banned: faults.ban,
    lists_a_live_answer: faults.report,
    **dict.fromkeys(OF_LINKS, lag),
}
# And the server on which it shows. The rest are tried on servers with no limits.
SHOWN_ON = {
    ignores_what_the_server_charges: Setup(Ircu, flood={"burst": 10, "per_second": 1}),
    leaves_a_coloured_line_refused: Setup(InspIRCd),
    leaves_a_throttled_line_dropped: Setup(Solanum, is_opped=False),
    ignores_the_limit_on_targets: Setup(Solanum, is_opped=False),
    never_suspects_a_rush: Setup(Solanum, is_opped=False),
    obeys_history: Setup(InspIRCd, has_history=True, lacks=("batch",)),
    keeps_two_links_with_one_nick: Setup(Ergo, has_login=True),
    dials_without_a_pause: Setup(Ircu),
    **dict.fromkeys(
        (lets_the_quickest_channel_answer_on, closes_every_channel_with_the_quickest),
        Setup(Modern, flood={"burst": 20, "per_second": 20}),
    ),
}
