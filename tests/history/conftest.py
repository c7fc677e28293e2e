from tests.cli.conftest import quizlog as quizlog
from tests.moderation.disqualifying.conftest import quiz as quiz
