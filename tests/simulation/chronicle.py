"""What the log holds, worked out with SQL and JSON alone. It uses none of the bot's code."""

import json
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from tests.simulation.questions import QUESTION


@dataclass
class Round:
    match: "Match"
    number: int
    answer: str
    host: str | None
    posed_at: float
    was_interrupted: bool = field(default=False, kw_only=True)
    # It was shown again, or some were called to answer again.
    was_repeated: bool = field(default=False, kw_only=True)
    question: str
    # For each who was called to answer again, when that was last stored.
    called_at: dict = field(default_factory=dict)
    # Those with an answer that counted, or a teammate who gave one, and their picks.
    picks: dict = field(default_factory=dict)
    # The latest window of each player, and under None the latest of all, with when it was stored.
    windows: dict = field(default_factory=dict)
    is_asked: bool = False
    closed: dict | None = None
    # The game's own account of how things stood after it.
    after: object = None


@dataclass
class Match:
    id: str
    place: tuple
    game: str
    settings: dict
    house: dict
    previous: "Match | None"
    rounds: list = field(default_factory=list)
    points: Counter = field(default_factory=Counter)
    seated: set = field(default_factory=set)
    left: set = field(default_factory=set)
    # At any time, even if it was undone.
    disqualified: set = field(default_factory=set)
    merged: set = field(default_factory=set)
    addresses: dict = field(default_factory=lambda: defaultdict(set))
    interruptions: list = field(default_factory=list)
    # The rounds and players whose silence was excused or flagged after a netsplit.
    amends: set = field(default_factory=set)
    ended: dict | None = None
    seal: str | None = None
    # For the game's own checks.
    notes: dict = field(default_factory=dict)
    # Its home and its linked channels; those that it goes on without, for now and for good.
    places: list = field(default_factory=list)
    cut_off: set = field(default_factory=set)
    withdrawn: set = field(default_factory=set)
    seat_places: dict = field(default_factory=dict)
    # Each player's team, each team's name, and by round those who entered while it was live.
    teams: dict = field(default_factory=dict)
    team_names: dict = field(default_factory=dict)
    latecomers: dict = field(default_factory=dict)
    are_seats_closed: bool = False

    def place_of(self, player):
        return self.seat_places.get(player, self.place)

    def teammates(self, player):
        team = self.teams.get(player)
        return [each for each, own in self.teams.items() if own == team] or [player]

    @property
    def live_round(self):
        return self.rounds[-1] if self.rounds and self.rounds[-1].closed is None else None


class Chronicle:
    def __init__(self, people):
        """`people` are by address. A new nick may be used before the log has it."""
        self.matches = {}
        self.hashes = []
        self.types = Counter()
        # By network and channel; the last two also by question or answer.
        self.played = defaultdict(list)
        self.asked = set()
        self.answered_by = defaultdict(list)
        self.rulings = {}
        self._ban_marks = []
        # The answers of submitted questions, each with its author.
        self.submitted = {}
        self.imported = Counter()
        self.booked_by = Counter()
        # Players whom a moderator has asked to be erased, and those who have been.
        self.given_up = set()
        self.forgotten = set()
        self._names = defaultdict(set)
        self._people = people
        # A guest's id passes to whoever takes their nick, so it can be several people's.
        self._persons = defaultdict(list)

    def read(self, connection, now):
        """Take in what is new, and yield each event with its match once it is taken in."""
        rows = connection.execute(
            "SELECT match, type, data, personal, hash FROM events WHERE seq > ? ORDER BY seq",
            [len(self.hashes)],
        )
        for match_id, kind, data, personal, hash_ in rows.fetchall():
            event = json.loads(data) | json.loads(personal or "{}") | {"type": kind}
            self.hashes.append(hash_)
            self.types[kind] += 1
            if kind == "match.started":
                self._open(match_id, event)
            elif kind in ("player.seen", "player.known", "player.named"):
                self._names[event.get("name") or event.get("nick")].add(event["player"])
                if person := self._people.get(event.get("address")):
                    self._persons[event["player"]].append(person)
            elif kind == "ruling.made":
                self.rulings[event["id"]] = event
            elif kind == "question.submitted":
                self.submitted |= dict.fromkeys(event.get("answers", ()), event["player"])
            elif kind == "ruling.ban_marked":
                self._ban_marks.append(event)
            elif kind == "ruling.imported":
                for player, points in event["scores"]:
                    self.imported[player] += points
                    self.booked_by[event["ruling"]] += points
            elif kind == "player.forgotten":
                self.forgotten.update(event["players"])
            if match := self.matches.get(match_id):
                self._note(match, event, hash_)
                self._note_points(match, event)
                self._note_sides(match, event)
                self._note_round(match, event, now)
            yield match, event

    def running(self):
        return [match for match in self.matches.values() if not match.ended]

    def bans_on(self, address):
        """Those that nothing has ever touched, so that they surely hold."""
        touched = {i for r in self.rulings.values() for i in (r.get("undoes"), *r.get("lifts", ()))}
        return [
            self.rulings[each["ruling"]]
            for each in self._ban_marks
            if each.get("address") == address
            and each["ruling"] not in touched
            and each["player"] not in self.given_up
        ]

    def may_be(self, name, player):
        """Whether the player has gone by the name. A number in brackets tells namesakes apart."""
        name = name.partition("(")[0]
        worn = (each for person in self._persons[player] for each in person.names)
        return player in self.given_up or player in self._names[name] or name in worn

    def may_be_all(self, names, players):
        return len(names) == len(players) and all(map(self.may_be, names, players))

    def knows(self, name):
        return bool(self._names[name])

    def closed_rounds(self, place, answer):
        return [each for each in self.answered_by[place, answer] if each.closed is not None]

    def _open(self, match_id, event):
        place, game = (event["network"], event["channel"]), event["game"]
        previous = next((each for each in self.played[place][::-1] if each.game == game), None)
        match = Match(match_id, place, game, event["settings"], event["house"], previous)
        self.matches[match_id] = match
        match.places = [place, *map(tuple, event.get("also_in", ()))]
        for each in match.places:
            self.played[each].append(match)

    def _note_sides(self, match, event):
        place, live = tuple(event.get("place", match.place)), match.live_round
        match event["type"]:
            case "linked.cut_off":
                match.cut_off.add(place)
            case "linked.returned":
                match.cut_off.remove(place)
            case "linked.withdrawn":
                match.withdrawn.add(place)
            case "seats.closed":
                match.are_seats_closed = True
            case "seat.taken":
                match.seat_places[event["player"]] = place
            case "seat.left" if not match.are_seats_closed:
                match.teams.pop(event["player"], None)
            case "team.joined":
                player = event["player"]
                match.teams[player] = event["team"]
                match.team_names.setdefault(event["team"], event.get("text"))
                if live:
                    match.latecomers.setdefault(live.number, set()).add(player)
                    live.windows[player] = live.windows[None]
                    if not live.picks.keys().isdisjoint(match.teammates(player)):
                        live.picks[player] = []

    def _note(self, match, event, hash_):
        match event["type"]:
            case "player.seen":
                match.addresses[event["player"]].add(event.get("address"))
            case "seat.taken":
                match.seated.add(event["player"])
                match.left.discard(event["player"])
            case "seat.left":
                match.left.add(event["player"])
            case "player.aliased":
                match.merged |= {event["player"], event.get("same_as")}
            case "silence.excused":
                match.amends |= {(event["round"], player) for player in event["players"]}
            case "dispute.raised" if event.get("by_split"):
                match.amends.add((event["round"], event["player"]))
            case "match.interrupted":
                match.interruptions.append(event["cause"])
                for latest in match.rounds[-1:]:
                    latest.was_interrupted = True
            case "match.ended":
                match.ended, match.seal = event, hash_[:8].hex()

    def _note_points(self, match, event):
        match event["type"]:
            case "points.won":
                match.points[event["player"]] += event["points"]
            case "points.withheld":
                match.points[event["player"]] -= event["points"]
            case "ruling.disqualified":
                match.disqualified.update(event["players"])
            case "ruling.corrected":
                for change in event.get("points", ()):
                    match.points[change["player"]] += change["points"]

    def _note_round(self, match, event, now):
        live = match.live_round
        match event["type"]:
            case "round.posed":
                question = event["question"]
                answer, host = question["answers"][0], event.get("host")
                posed = Round(
                    match,
                    event["round"],
                    answer,
                    host,
                    now,
                    QUESTION.search(question["question"])[1],
                )
                match.rounds.append(posed)
                for place in match.places:
                    self.answered_by[place, posed.answer].append(posed)
                    self.asked.add((place, posed.question))
            case "window.extended" if live:
                live.was_repeated = True
                live.called_at |= dict.fromkeys(event.get("called", ()), now)
            case "window.opened" if live and event.get("prompt"):
                live.windows |= dict.fromkeys((None, *event.get("players", ())), (now, event))
                live.was_repeated |= event.get("again", False)
            case "prompt.written" if live:
                live.is_asked = True
            case "attempt" if event["verdict"] in ("right", "wrong"):
                for player in match.teammates(event["player"]):
                    live.picks.setdefault(player, []).append(event.get("pick"))
            case "round.closed" | "match.ended" if live:
                live.closed = event
