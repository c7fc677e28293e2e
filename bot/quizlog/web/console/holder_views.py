"""What the pages that only read show to someone with a session."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import replace
from http import HTTPStatus
from pathlib import Path
from typing import Any

from quizlog.games.engine.events import Place
from quizlog.history import overview
from quizlog.history.live_questions import LiveQuestions
from quizlog.history.matches import Summary
from quizlog.history.numbered_reader import NumberedReader
from quizlog.history.public_view import PublicReader
from quizlog.web import json_api, pages
from quizlog.web.access import Access, opened
from quizlog.web.console import round_page
from quizlog.web.console.console_visit import ConsoleVisit
from quizlog.web.routes import Handler
from quizlog.web.visit import Problem, Visit
from quizlog_storage.reader import Reader

_ASKED_AGAIN = "A question from here is being asked again. Try once that round has closed."


@contextmanager
def answered(
    console: ConsoleVisit,
    handler: Handler,
    parts: Mapping[str, str],
    access: Access,
    is_overdue: Callable[[], bool],
) -> Iterator[tuple[Visit, Any]]:
    """The handler's answer, with the visit that it was given, whose logs stay open meanwhile."""
    if parts.get("match", "").lower() == "last":
        with _for_lists(console, access, is_overdue) as readers:
            parts = {**parts, "match": replace(console.visit, readers=readers).match("last").id}
    own, is_redacted = _own_match(console, parts.get("match")), True
    if own is None:
        opening, is_redacted = (
            _for_lists(console, access, is_overdue),
            not console.holder.is_operator,
        )
    elif handler is json_api.latest or not _has_a_live_answer(own, parts.get("round")):
        if handler is pages.one_round:
            yield console.visit, round_page.page(console, own, int(parts["round"]))
        else:
            yield console.visit, handler(console.visit, *parts.values())
        return
    elif Place(own.network, own.channel) in access.published().places:
        opening = access.readers(is_overdue)
    else:
        raise Problem(HTTPStatus.CONFLICT, _ASKED_AGAIN)
    with opening as readers:
        visit = replace(console.visit, readers=readers, public=is_redacted)
        yield visit, handler(visit, *parts.values())


def _own_match(console: ConsoleVisit, name: str | None) -> Summary | None:
    with suppress(Problem):
        return console.match(name) if name else None
    return None


def _has_a_live_answer(summary: Summary, number: str | None) -> bool:
    """Whether a question of the round or match is being asked again. `!audit` refuses that too."""
    again = LiveQuestions(summary.reader).earlier_rounds(summary.reader, summary.id)
    return int(number) in again if number else bool(again)


def _for_lists(
    console: ConsoleVisit, access: Access, is_overdue: Callable[[], bool]
) -> AbstractContextManager[list[Reader]]:
    """Open the logs for lists. These mix channels, so the holder's own show like public ones."""
    if console.holder.is_operator:
        return opened(access.logs, NumberedReader, is_overdue)
    public = access.published().places
    own = {each for each in overview.places([console.reader]) if console.holder.moderates(*each)}

    def opener(path: Path) -> Reader:
        return PublicReader(path, public | own if path == console.session.bot.log else public)

    return opened(access.logs, opener, is_overdue)
