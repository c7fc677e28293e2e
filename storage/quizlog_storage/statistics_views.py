"""The views that format 2 adds: see docs/reference/script-data.md. A released one never changes.

As in `views.py`, each reads a round only once `rounds.closed_seq` is set.
"""

from quizlog_storage.views import iso, name_of

FIRST_RATING = 1500
# With fewer rated matches, a rating is provisional.
SETTLED_MATCHES = 10


def _field(path: str, row: str = "e") -> str:
    return f"iif(json_valid({row}.data), json_extract({row}.data, '$.{path}'), NULL)"


def _length(path: str, row: str) -> str:
    return f"coalesce(json_array_length({_field(path, row)}), 0)"


def _player(player: str) -> str:
    return f"""{player} AS player_id, {name_of(player)} AS player,
        (SELECT coalesce(same_as, id) FROM players WHERE players.id = {player}) AS counts_as"""


def _is_disqualified(player: str) -> str:
    return f"EXISTS (SELECT 1 FROM disqualified q WHERE q.match = m.id AND q.player = {player})"


def difficulty(sum_of_ease: str, rounds: str) -> str:
    """From 0 to 1. Two rounds of middling ease are added, so that one round decides little."""
    return f"round(max(0.0, min(1.0, 1 - ({sum_of_ease} + 1.0) / ({rounds} + 2))), 2)"


# These read a row `r` of `rounds`, and the events `posed` and `closed` that it names.
ROUND_EVENTS = """
    CROSS JOIN events posed ON posed.seq = r.posed_seq
    CROSS JOIN events closed ON closed.seq = r.closed_seq"""
_SOLVED = "(r.first_right_ms IS NOT NULL OR r.winner IS NOT NULL)"
_RIGHT = _length("right", "closed")
_SHARE = f"coalesce(1.0 * {_RIGHT} / ({_RIGHT} + {_length('wrong', 'closed')}), {_SOLVED})"
_CHOICES = _length("question.choices", "posed")
# The share who had it right, less what guessing gives. A slow answer, from 30 s, counts half.
EASE = f"""iif(r.outcome = 'unfinished' OR r.voided, NULL,
    iif({_CHOICES} > 1, (1.0 * {_CHOICES} * {_SHARE} - 1) / ({_CHOICES} - 1), {_SHARE})
    * (1 - max(0, min(coalesce(r.first_right_ms, 15000), 30000)) / 60000.0))"""

_QUESTION_ID = "printf('q-%016x', r.question)"
_TEXT = _field("question.question", "posed")
_CATEGORY = f"""coalesce({_field("question.category", "posed")},
    iif(instr({_TEXT}, ': ') BETWEEN 2 AND 41,
        rtrim(substr({_TEXT}, 1, instr({_TEXT}, ': ') - 1)), NULL))"""
_IS_VOID = "(r.voided OR m.voided)"
_IS_CORRECT = f"(coalesce({_field('otherwise')}, {_field('verdict')}) = 'right')"
_IS_JUDGED = f"{_field('verdict')} IN ('right', 'wrong')"

# What was said of an earlier round may give away a question that is being asked again.
_IS_SECRET = f"""(r.closed_seq IS NULL OR {_field("draw.key", "posed")} IS NOT NULL AND EXISTS (
    SELECT 1 FROM matches running CROSS JOIN rounds live ON live.match = running.id
        CROSS JOIN events asked ON asked.seq = live.posed_seq
    WHERE running.status = 'running' AND live.closed_seq IS NULL
        AND ({_field("draw.key", "asked")} = r.question
            OR lower({_field("question.question", "asked")}) = lower({_TEXT}))))"""


def _complaints(table: str, letter: str, more: str, closes: str) -> str:
    return f"""
        SELECT '{letter}-' || number AS id, {iso("e.at")} AS at, c.match, c.round, m.network,
            m.channel, c.player AS player_id, {name_of("c.player")} AS player, {more}
            iif({_IS_SECRET}, NULL, json_extract(e.personal, '$.text')) AS reason,
            (SELECT u.id FROM rulings u CROSS JOIN events made ON made.seq = u.seq
                WHERE undone_by IS NULL AND ({closes}
                    OR u.match = c.match AND u.round = c.round AND u.seq > c.seq
                        AND kind = 'dismiss'
                        AND coalesce({_field("closes", "made")}, '{table}') = '{table}')
                ORDER BY u.seq) AS closed_by
        FROM (SELECT row_number() OVER (ORDER BY seq) AS number, * FROM {table}) c
            CROSS JOIN matches m ON m.id = c.match CROSS JOIN events e ON e.seq = c.seq
            CROSS JOIN rounds r ON r.match = c.match AND r.round = c.round
            CROSS JOIN events posed ON posed.seq = r.posed_seq"""


# A list for each match, so that a query for some matches reads only their events.
_PARTICIPANTS = f"""
    SELECT json_group_array(json_array(player, rounds, correct)) FROM (
        SELECT player, count(DISTINCT round) AS rounds, count(DISTINCT solved) AS correct FROM (
            SELECT {_field("player")} AS player, iif(r.voided, NULL, r.round) AS round,
                iif({_IS_CORRECT} AND NOT r.voided, r.round, NULL) AS solved
            FROM events e CROSS JOIN rounds r ON r.match = e.match AND r.round = {_field("round")}
            WHERE e.match = m.id AND type = 'attempt' AND closed_seq IS NOT NULL
                AND ({_IS_JUDGED} OR {_field("verdict")} = 'late' AND {_IS_CORRECT})
            UNION ALL SELECT player, NULL, NULL FROM points WHERE match = m.id AND points != 0
            UNION ALL SELECT player, NULL, NULL FROM results WHERE match = m.id
        ) GROUP BY player)"""
_OWN_PLACE = "coalesce(v.network, m.network) AS network, coalesce(v.channel, m.channel) AS channel"
_TEAM_NAME = "coalesce(t.name, 'Team ' || t.team)"
_PARTICIPANT = "json_extract(one.value, '$[0]')"

VIEWS_2 = {
    "rounds_v2": f"""
        SELECT r.match, r.round, m.network, m.channel, m.game, {_QUESTION_ID} AS question_id,
            {_TEXT} AS question, {_field("question.answers[0]", "posed")} AS answer,
            {_CATEGORY} AS category, {_field("question.level", "posed")} AS level,
            {iso("r.closed_at")} AS closed_at, outcome, {_SOLVED} AS solved,
            winner AS winner_id, {name_of("winner")} AS winner, first_right_ms,
            {EASE} AS ease, {_IS_VOID} AS voided
        FROM matches m CROSS JOIN rounds r ON r.match = m.id {ROUND_EVENTS}""",
    "attempts_v2": f"""
        SELECT e.seq, e.match, r.round, coalesce({_field("place[0]")}, m.network) AS network,
            coalesce({_field("place[1]")}, m.channel) AS channel, m.game,
            {_player(_field("player"))},
            CASE WHEN {_field("private")} IS NULL OR {_field("pick")} IS NOT NULL
                THEN json_extract(e.personal, '$.text') END AS text,
            {_field("verdict")} AS verdict, {_field("otherwise")} AS otherwise,
            {_IS_CORRECT} AS correct, {_field("reason")} AS reason, {_field("ms")} AS ms,
            coalesce({_field("private")}, 0) AS private, {iso("e.at")} AS at,
            {_QUESTION_ID} AS question_id,
            (SELECT {_CATEGORY} FROM events posed WHERE posed.seq = r.posed_seq) AS category,
            {_IS_VOID} AS voided, {_is_disqualified(_field("player"))} AS disqualified,
            {_IS_JUDGED} AND NOT {_IS_VOID} AND NOT {_is_disqualified(_field("player"))} AS counts
        FROM matches m CROSS JOIN events e ON e.match = m.id
            CROSS JOIN rounds r ON r.match = m.id AND r.round = {_field("round")}
        WHERE e.type = 'attempt' AND closed_seq IS NOT NULL""",
    "participants_v1": f"""
        SELECT m.id AS match, {_OWN_PLACE}, m.game, {iso("started_at")} AS started_at,
            {_player(_PARTICIPANT)},
            (SELECT {_TEAM_NAME} FROM teams t, json_each(members) member
                WHERE t.match = m.id AND member.value = {_PARTICIPANT} AND NOT alone) AS team,
            json_extract(one.value, '$[1]') AS rounds, json_extract(one.value, '$[2]') AS correct,
            (SELECT coalesce(sum(points), 0) FROM points
                WHERE match = m.id AND player = {_PARTICIPANT}) AS points,
            {_PARTICIPANT} IN (SELECT value FROM json_each(winners)) AS won,
            m.voided, {_is_disqualified(_PARTICIPANT)} AS disqualified
        FROM matches m CROSS JOIN json_each(({_PARTICIPANTS})) one
            LEFT JOIN visitors v ON v.match = m.id AND v.player = {_PARTICIPANT}""",
    "teams_v1": f"""
        SELECT match, t.network, t.channel, {iso("ended_at")} AS ended_at, team AS number,
            iif(alone, {name_of("json_extract(members, '$[0]')")}, {_TEAM_NAME}) AS team, alone,
            members AS member_ids, place, points, ms
        FROM teams t JOIN matches ON id = match WHERE NOT voided""",
    "disputes_v1": _complaints(
        "disputes",
        "d",
        "",
        """u.match = c.match AND u.seq > c.seq AND kind IN ('adjust', 'award', 'void')
            AND (u.round = c.round OR u.round IS NULL AND kind = 'void')""",
    ),
    "reports_v1": _complaints(
        "reports",
        "r",
        f"{_QUESTION_ID} AS question_id, {_TEXT} AS question,",
        f"""u.question = c.question
            AND (kind = 'retire' OR kind IN ('accept', 'edit') AND u.seq > c.seq)
            AND ({_field("local", "made")} IS NULL OR (m.network, m.channel)
                = (SELECT network, channel FROM matches WHERE matches.id = u.match))""",
    )
    + " WHERE r.closed_seq IS NOT NULL",
    # Beside max(), the columns that are not summed are those of the latest round.
    "questions_v1": f"""
        SELECT question_id AS id, question, answer, category, level, count(*) AS asked,
            sum(solved) AS solved, CAST(round(avg(first_right_ms)) AS INTEGER) AS mean_ms,
            {difficulty("total(ease)", "count(ease)")} AS difficulty,
            max(closed_at) AS last_asked_at
        FROM rounds_v2 WHERE NOT voided GROUP BY question_id""",
    "ratings_v1": f"""
        SELECT game, network, id AS player_id, coalesce(name, 'anonymous') AS player,
            rank() OVER (PARTITION BY game, network ORDER BY rating DESC) AS rank,
            rating, matches, matches < {SETTLED_MATCHES} AS provisional
        FROM (SELECT game, player, max(seq), rating, matches FROM ratings GROUP BY game, player)
            JOIN players ON id = player""",
    "rating_changes_v1": f"""
        SELECT m.id AS match, {_OWN_PLACE}, t.game, {iso("m.ended_at")} AS at,
            t.player AS player_id, {name_of("t.player")} AS player, place, rating,
            rating - coalesce((
                SELECT rating FROM ratings earlier
                WHERE earlier.game = t.game AND earlier.player = t.player AND earlier.seq < t.seq
                ORDER BY earlier.seq DESC LIMIT 1), {FIRST_RATING}) AS change
        FROM matches m CROSS JOIN ratings t ON t.seq = (
            SELECT seq FROM events WHERE match = m.id AND type = 'match.ended'
            ORDER BY position DESC LIMIT 1)
            LEFT JOIN visitors v ON v.match = m.id AND v.player = t.player""",
    "seasons_v1": f"""
        SELECT network, channel, game, season, {iso("since")} AS started_at,
            {iso("before")} AS ended_at,
            (SELECT json_group_array({name_of("who")}) FROM (
                SELECT DISTINCT coalesce(same_as, p.id) AS who
                FROM json_each(c.players) JOIN players p ON p.id = value)) AS champions,
            (SELECT json_group_array(DISTINCT coalesce(same_as, p.id))
                FROM json_each(c.players) JOIN players p ON p.id = value) AS champion_ids,
            (SELECT json_group_array({_TEAM_NAME}) FROM json_each(c.teams) JOIN teams t
                ON t.match = json_extract(value, '$[0]') AND t.team = json_extract(value, '$[1]')
            ) AS teams,
            score, corrected
        FROM champions c JOIN seasons USING (network, channel, season)""",
}
