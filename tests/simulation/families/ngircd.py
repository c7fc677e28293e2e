"""ngIRCd 26. It stops reading from a fast client, and does not disconnect it."""

from tests.simulation.families.family import Family, Meter


class _Meter(Meter):
    """src/ngircd/conn.c: three commands, and then none until the next second."""

    def __init__(self):
        self._count = self._second = 0

    def ready_at(self, now):
        return now if self._count < 3 else max(now, self._second + 1)

    def charge(self, line, now):
        self._count = self._count + 1 if int(now) == self._second else 1
        self._second = int(now)


class NgIRCd(Family):
    VERSION = "ngircd-26.1"
    CAPABILITIES = "multi-prefix"
    FEATURES = (
        "RFC2812 IRCD=ngIRCd CHANTYPES=#&+ CHANMODES=beI,k,l,imMnOPQRstVz CHANLIMIT=#&+:10"
        " PREFIX=(qaohv)~&@%+ MODES=5 CASEMAPPING=ascii NICKLEN=9 PENALTY"
    )
    IS_OFTEN_TUNED = True
    METER = _Meter
