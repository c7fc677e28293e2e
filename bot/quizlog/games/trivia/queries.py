"""Trivia's answers to `!score` and `!categories`."""

from quizlog.games.engine.game import Query
from quizlog.games.engine.shared_messages import own_place_line
from quizlog.games.engine.translator import Translator
from quizlog.games.trivia import masks, results
from quizlog.games.trivia.messages import record_line, scores_line
from quizlog.games.trivia.starting import FILTER
from quizlog.questions.categories import meant

# About two lines.
_CATEGORY_CHARACTERS = 600


def answer(query: Query, tr: Translator) -> str:
    return _categories(query, tr) if query.command.name == "categories" else _score(query, tr)


def _categories(query: Query, tr: Translator) -> str:
    sizes = query.supply.categories("questions", FILTER)
    if not sizes:
        return tr.text("This channel's bank has no categories. Type {p}trivia [rounds].")
    names = meant(query.command.arguments, sizes) or list(sizes)
    return tr.text(
        "Categories: {categories}. Start one as in: {p}trivia 10 {example}",
        categories=masks.listed(
            (f"{name} ({sizes[name]})" for name in names), _CATEGORY_CHARACTERS
        ),
        example=names[0].lower(),
    )


def _score(query: Query, tr: Translator) -> str:
    match, asker = query.match, query.command.actor.player
    ranked = dict(results.ranking(match)) if match else {}
    parts = [scores_line(match, tr) if match and ranked else tr.text("Nobody has scored yet.")]
    if match and match.ending and ranked:
        parts.insert(0, tr.text("The last Trivia ended like this."))
    if asker in ranked:
        place = 1 + sum(points > ranked[asker] for points in ranked.values())
        parts.append(own_place_line(place, len(ranked), ranked[asker], tr))
    if match and (record := results.streaks(match).record):
        parts.append(record_line(record, tr))
    if match is None:
        parts.append(tr.text("Type {p}trivia to start a game."))
    return " ".join(parts)
