import pytest

from quizlog_config.checking import Mistake
from tests.support.matches import hint_round


def test_the_closing_line_links_to_the_match_by_the_address_in_force(world):
    world = world(hint={"winning_score": 2})
    hint_round(world, "ann")
    world.document["defaults"]["web_url"] = "https://example.net/quiz/"
    world.reload()
    closing = hint_round(world, "ann")[-1]
    match = world.matches()[0]
    assert closing.endswith(
        f"{match.seal} (!help seal). https://example.net/quiz/matches/{match.id}"
    )


@pytest.mark.parametrize(
    "url",
    ["example.net", "https://a b", "https://a/?b", "https://a\r\nQUIT", "http://" + "a" * 120],
)
def test_an_address_that_would_make_no_link_is_refused(world, url):
    with pytest.raises(Mistake, match="web_url: expected an address"):
        world(web_url=url)
