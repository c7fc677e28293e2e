"""Servers that give no version and have no limits. They differ in how they tell of accounts."""

from tests.simulation.families.family import Family
from tests.support.network import IRCV3


class Bare(Family):
    FEATURES = "CASEMAPPING=ascii NICKLEN=30"
    IS_OFTEN_TUNED = True


class WithWhox(Bare):
    CAPABILITIES = "account-notify extended-join"
    FEATURES = "CASEMAPPING=ascii WHOX"


class Modern(WithWhox):
    CAPABILITIES = f"{IRCV3} userhost-in-names"
