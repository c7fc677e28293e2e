"""A model of each server family's stock rules. None shares code or numbers with the bot.

To add one, subclass `Family`, override what differs from a server with no limits, and list it.
"""

from tests.simulation.families.ergo import Ergo
from tests.simulation.families.hybrid import Hybrid, Oftc
from tests.simulation.families.inspircd import InspIRCd
from tests.simulation.families.ircu import Ircu, Snircd
from tests.simulation.families.ngircd import NgIRCd
from tests.simulation.families.solanum import Solanum
from tests.simulation.families.unknown import Bare, Modern, WithWhox
from tests.simulation.families.unreal import Unreal

NAMED = (Solanum, Ircu, Snircd, Hybrid, Oftc, Unreal, InspIRCd, Ergo, NgIRCd)
UNKNOWN = (Modern, WithWhox, Bare)
