from tests.cli.conftest import quizlog as quizlog
from tests.matches.test_linked_nights import night as night
from tests.matches.test_linked_nights import sides as sides
from tests.moderation.disqualifying.conftest import quiz as quiz
