"""A set for Quiz night, as an organiser saves it from a spreadsheet."""

FRIDAY = """\
Category,Question,Answer,Wrong 1,Wrong 2
Places,What is the capital of Italy?,Rome,,
,Which river runs through Cairo?,Nile,,
Music,Who wrote the Moonlight Sonata?,Ludwig van Beethoven,,
,How many strings has a violin?,four,five,six
"""
ANSWERS = "Rome", "Nile", "Beethoven", "four"


def friday(folder, text=FRIDAY, **settings):
    """The options of a world that has the set."""
    (folder / "friday.csv").write_text(text, "utf-8")
    return {"banks": {"friday": ["friday.csv"]}, "quiz_night": {"ordered": True, **settings}}


def standings(world):
    return [(each["name"], each["points"]) for each in world.replay()["state"]["teams"]]
