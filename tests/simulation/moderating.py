"""Moderators amid the faults: in IRC, and on the command line with the bot up or down."""

from functools import partial

from tests.simulation import insides
from tests.simulation.questions import OPEN_ANSWER, answer_to


def ruling(run, crowd):
    matches, person = (
        run.checkers.chronicle.played[crowd.server.name, crowd.channel],
        crowd.anyone(),
    )
    if not (matches and person):
        return
    choice, match = run.random.choice, run.random.choice(matches[-2:])
    number = run.random.randint(1, len(match.rounds) or 1)
    rulings = run.checkers.chronicle.rulings
    motion = choice(
        [
            *[{"kind": "award", "match": match.id, "round": number, "player": person.nick}] * 3,
            *[{"kind": "void", "match": match.id, "round": number}] * 2,
            {"kind": "void", "match": match.id},
            {"kind": "adjust", "match": match.id, "player": person.nick, "points": choice((-2, 3))},
            {"kind": "retire", "match": match.id, "round": number},
            {"kind": "accept", "match": match.id, "round": number, "answer": "that too"},
            {"kind": "merge", "player": person.nick, "into": crowd.anyone().nick},
            *[{"kind": "undo", "undoes": choice(list(rulings))} for _ in range(4) if rulings],
        ]
    )
    if crowd.chance(0.1):
        _dismissal(run, crowd, match, number)
    elif crowd.chance(0.4):
        words = " ".join(map(str, motion.values())) + (" all" if len(motion) == 2 else "")
        words += " :" if "answer" in motion else ""
        crowd.say(person, f"!dispute {number} that was right")
        crowd.say(crowd.operator, f"!audit {match.id} {number}")
        crowd.say(crowd.operator, f"!{words} on reflection")
    else:
        _rule(run, crowd, motion)


def late_ruling(run, crowd):
    """On a match of Hint that another has followed. Until there is one, it brings that about."""
    played = run.checkers.chronicle.played[crowd.server.name, crowd.channel]
    earlier = [match for match in played if match.game == "hint"][:-1]
    if earlier and (person := crowd.anyone()):
        terms = {"match": run.random.choice(earlier).id, "player": person.nick}
        _rule(run, crowd, {"kind": "adjust", "points": run.random.choice((-2, 3))} | terms)
    else:
        crowd.stop_the_match()
        run.timeline.later(1, crowd.say, crowd.operator, "!scramble 2")


def report(run, crowd):
    """Its reason gives the answer away, and so must stay hidden while the round is live."""
    matches = run.checkers.chronicle.played[crowd.server.name, crowd.channel]
    live = matches[-1].live_round if matches else None
    reason = f"it is {live.answer}" if live and live.is_asked else "it is unfair"
    crowd.tell(crowd.anyone(), f"!report {crowd.channel} {reason}")
    run.timeline.later(run.random.uniform(0, 3), crowd.say, crowd.operator, "!reports")


def queue_work(run, crowd):
    """An operator reads a list, and rules on an item by its id."""
    choice, types = run.random.choice, run.checkers.chronicle.types
    crowd.say(crowd.anyone(), choice(("!dispute that was right", "!report it is unfair")))
    letter, kind = choice((("d", "dispute.raised"), ("r", "question.reported")))
    item = f"{letter}-{run.random.randint(1, types[kind] + 1)}"
    listed = choice(("disputes", "reports", "rulings", "bans", "flags", "submissions"))
    verb = choice(("dismiss", "dismiss", "void", "audit"))
    run.timeline.later(2, crowd.say, crowd.operator, f"!{listed}")
    typed = f"!{verb} {item}" + " on reflection" * (verb != "audit")
    run.timeline.later(4, crowd.say, crowd.operator, typed)


def disqualification(run, crowd):
    """From one match or all, and now and then undone."""
    chronicle, person = run.checkers.chronicle, crowd.anyone()
    matches = chronicle.played[crowd.server.name, crowd.channel]
    made = [key for key, each in chronicle.rulings.items() if each["kind"] == "disqualify"]
    if made and crowd.chance(0.3):
        _rule(run, crowd, {"kind": "undo", "undoes": run.random.choice(made)})
    elif matches and person and crowd.chance(0.6):
        typed = f"!disqualify {run.random.choice(matches[-2:]).id} {person.nick} on reflection"
        crowd.say(crowd.operator, typed)
    elif person:
        _rule(run, crowd, {"kind": "disqualify", "player": person.nick, "span": [None, None]})


def edit(run, crowd):
    """Of the latest question, which may be live. The reason gives its answer away."""
    matches = run.checkers.chronicle.played[crowd.server.name, crowd.channel]
    if not (matches and matches[-1].rounds and (last := matches[-1].rounds[-1]).is_asked):
        return
    changes = [f"text now {last.question}?", "level 2", "category Odd"]
    changes += [f"answers {last.answer} | that too"] * bool(OPEN_ANSWER.fullmatch(last.answer))
    where = f"{crowd.channel} {last.match.id} {last.number}"
    crowd.tell(crowd.operator, f"!edit {where} {run.random.choice(changes)} : it is {last.answer}")
    run.timeline.later(run.random.uniform(1, 4), crowd.say, crowd.operator, "!rulings")


def submission(run, crowd):
    """By a newcomer, who is sometimes erased afterwards."""
    author, question = run.new_person({crowd.channel: ""}), f"u{run.random.randrange(10**9)}"
    author.plays = False
    crowd.server.arrive(author)
    crowd.tell(author, f"!submit {crowd.channel} {question}? : {answer_to(question)}")
    item = f"s-{run.checkers.chronicle.types['question.submitted'] + 1}"
    verdict = run.random.choice(
        (f"!approve {item}", f"!approve {item}", f"!reject {item} too easy")
    )
    run.timeline.later(2, crowd.say, crowd.operator, "!submissions")
    run.timeline.later(5, crowd.say, crowd.operator, verdict)
    if crowd.chance(0.4):
        run.timeline.later(run.random.uniform(3, 30), _forget, run, crowd, author)


def ban(run, crowd):
    """Of a newcomer, who then types each live answer. Sometimes they are erased afterwards."""
    pest = run.new_person({crowd.channel: ""})
    pest.plays = False
    crowd.server.arrive(pest)
    motion = {"kind": "ban", "player": pest.nick} | run.random.choice(({}, {"duration": "1h"}))
    if crowd.chance(0.5):
        run.timeline.later(3, crowd.say, crowd.operator, f"!ban {pest.nick} here on reflection")
    else:
        run.timeline.later(3, _rule, run, crowd, motion)
    for wait in (6, 10, 15, 20):
        run.timeline.later(wait, _answer_while_banned, run, crowd, pest)
    if crowd.chance(0.3):
        run.timeline.later(25, _forget, run, crowd, pest)
    elif crowd.chance(0.3):
        run.timeline.later(25, crowd.say, crowd.operator, f"!unban {pest.nick}")


def _answer_while_banned(run, crowd, pest):
    chronicle = run.checkers.chronicle
    matches = chronicle.played[crowd.server.name, crowd.channel]
    live = matches[-1].live_round if matches else None
    if live and live.is_asked and chronicle.bans_on(pest.address):
        crowd.say(pest, live.answer)


def score_import(run, crowd):
    """For someone who is playing, and for a stranger."""
    names = [person.nick for person in crowd.people[-1:]] + [run.new_nick()]
    motion = {
        "kind": "import",
        "game": run.random.choice(("hint", "trivia")),
        "channel": crowd.channel,
        "scores": [[name, run.random.randint(1, 99)] for name in names],
    }
    _rule(run, crowd, motion)


def forget(run, crowd):
    if person := crowd.anyone():
        _forget(run, crowd, person)


def _forget(run, crowd, person):
    erasure = insides.traces(run.config.database, person.nick, crowd.server.name)
    run.checkers.chronicle.given_up.update(erasure["players"])
    if crowd.chance(0.5):
        run.cleanup.enter_context(insides.every_log_is_large())
    _command(run, "forget", erasure)


def rebuild(run, crowd):
    """The bot goes on writing between the projecting and the taking over."""
    scratch = run.cleanup.enter_context(insides.projected(run.config.database))
    run.timeline.later(run.random.uniform(0, 5), _command, run, "adopt", scratch)


def _dismissal(run, crowd, match, number):
    """Of a round that one person disputes and another reports."""
    crowd.say(crowd.anyone(), f"!dispute {number} that was right")
    crowd.say(crowd.anyone(), f"!report {number} it is unfair")
    run.timeline.later(2, crowd.say, crowd.operator, f"!dismiss {match.id} {number} on reflection")


def _rule(run, crowd, motion):
    details = {"by": "ada", "reason": "on reflection", "network": crowd.server.name}
    _command(run, "rule", motion | details)


def _command(run, name, arguments):
    run.trace("command", name, arguments)
    answered = partial(run.checkers.answered, name, arguments)
    if run.life is None:
        outcome = insides.without_a_bot(run.config.database, name, arguments, run.utc, run.random)
        run.checkers.committed()
        answered(outcome)
    elif run.life.alive and not run.life.stopping:
        run.life.request(name, arguments, answered)
