"""The views for scripts: see docs/reference/script-data.md. A released view never changes.

Each reads a round only through `rounds.closed_seq`, which is set when the round is revealed.
"""


def iso(milliseconds: str) -> str:
    return f"strftime('%Y-%m-%dT%H:%M:%fZ', {milliseconds} / 1000.0, 'unixepoch')"


def name_of(player: str) -> str:
    return f"(SELECT coalesce(name, 'anonymous') FROM players WHERE players.id = {player})"


VIEWS_1 = {
    "matches_v1": f"""
        SELECT id, network, channel, game, status, {iso("started_at")} AS started_at,
            {iso("ended_at")} AS ended_at,
            (SELECT json_group_array({name_of("value")}) FROM json_each(winners)) AS winners,
            seal, voided
        FROM matches""",
    "players_v1": """
        SELECT id, network, coalesce(name, 'anonymous') AS name,
            CASE WHEN identity LIKE 'account:%' THEN substr(identity, 9) END AS account,
            coalesce(same_as, id) AS counts_as
        FROM players""",
    "rounds_v1": f"""
        SELECT r.match, r.round, json_extract(data, '$.question.question') AS question,
            json_extract(data, '$.question.answers') AS answers,
            json_extract(data, '$.question.choices') AS choices,
            json_extract(data, '$.question.level') AS level,
            json_extract(data, '$.question.category') AS category,
            {iso("at")} AS posed_at, {iso("closed_at")} AS closed_at, outcome,
            winner AS winner_id, {name_of("winner")} AS winner, first_right_ms, voided
        FROM rounds r JOIN events ON seq = posed_seq WHERE closed_seq IS NOT NULL""",
    # What was sent in private and was no pick may have been meant for someone else.
    "attempts_v1": f"""
        SELECT seq, e.match, r.round, json_extract(data, '$.player') AS player_id,
            {name_of("json_extract(data, '$.player')")} AS player,
            CASE WHEN json_extract(data, '$.private') IS NULL
                OR json_extract(data, '$.pick') IS NOT NULL
                THEN json_extract(personal, '$.text') END AS text,
            json_extract(data, '$.verdict') AS verdict, json_extract(data, '$.reason') AS reason,
            json_extract(data, '$.ms') AS ms,
            coalesce(json_extract(data, '$.private'), 0) AS private, {iso("at")} AS at
        FROM events e CROSS JOIN rounds r
            ON r.match = e.match AND r.round = json_extract(data, '$.round')
        WHERE type = 'attempt' AND closed_seq IS NOT NULL""",
    "points_v1": f"""
        SELECT match, round, player AS player_id, {name_of("player")} AS player, points,
            {iso("at")} AS at
        FROM points WHERE points != 0""",
    "standings_v1": f"""
        SELECT game, network, channel, who AS player_id, {name_of("who")} AS player,
            score, games, wins
        FROM (
            SELECT t.game, t.network, t.channel, coalesce(same_as, id) AS who,
                CASE scoring WHEN 'points' THEN sum(points) WHEN 'wins' THEN sum(wins)
                    ELSE max(percent) END AS score,
                sum(games) AS games, sum(wins) AS wins
            FROM totals t JOIN players ON id = t.player
                LEFT JOIN results r ON r.match = best_match AND r.player = t.player
            GROUP BY t.game, t.network, t.channel, who
        ) WHERE score OR games""",
    "rulings_v1": f"""
        SELECT id, nullif(r.match, 'ledger') AS match, round, kind,
            json_extract(data, '$.player') AS player_id, json_extract(data, '$.points') AS points,
            json_extract(personal, '$.by') AS moderator,
            CASE WHEN NOT EXISTS (
                SELECT 1 FROM rounds WHERE (match, round) = (r.match, r.round)
                    AND closed_seq IS NULL
            ) THEN json_extract(personal, '$.reason') END AS reason, {iso("at")} AS at, undone_by
        FROM rulings r JOIN events USING (seq)""",
}
