"""`!disputes`, `!reports` and `!rulings`."""

from quizlog.commands.item_lists import list_command
from quizlog.games.engine.translator import phrase
from quizlog.history import complaints, ruling_items

COMMANDS = [
    list_command(
        "disputes",
        phrase("Open disputes in {where}: {n}."),
        complaints.open_disputes,
        summary="List the open disputes. A ruling takes an id in place of match and round.",
    ),
    list_command(
        "reports",
        phrase("Open reports in {where}: {n}."),
        complaints.open_reports,
        summary="List the open reports. A ruling takes an id in place of match and round.",
    ),
    list_command(
        "rulings",
        phrase("Latest rulings in force in {where}: {n}."),
        ruling_items.standing,
        summary="List the latest rulings that are in force, with the ids for undoing them.",
    ),
]
