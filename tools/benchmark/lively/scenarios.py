"""The servers, channels and bot settings that the workload is played on."""

import json
from collections.abc import Mapping
from typing import Literal, NamedTuple

NUISANCE_CHANNELS = 4


class Server(NamedTuple):
    """What a kind of server allows one client, as it is shipped."""

    name: Literal["InspIRCd", "ngIRCd"]
    most_channels: int
    line_seconds: float
    nick_change_seconds: float
    # So many clients may connect at once. ngIRCd's listen backlog is 10.
    newcomers: int


INSPIRCD = Server("InspIRCd", 20, line_seconds=1.02, nick_change_seconds=5, newcomers=250)
NGIRCD = Server("ngIRCd", 10, line_seconds=0.35, nick_change_seconds=2, newcomers=8)


class Scenario(NamedTuple):
    """`settings` go into the bot's `[networks.NAME]` table."""

    server: Server
    channels: int
    connections: int = 1
    settings: Mapping[str, object] = {}
    nuisance: bool = False
    exempt: bool = False

    @property
    def playing(self) -> list[str]:
        return [f"#c{number}" for number in range(self.channels)]

    @property
    def pestered(self) -> list[str]:
        """Extra channels if the bot has room for them, and else some of those that play."""
        if not self.nuisance:
            return []
        if self.channels + NUISANCE_CHANNELS > self.server.most_channels * self.connections:
            return self.playing[-NUISANCE_CHANNELS:]
        return [f"#extra{number}" for number in range(NUISANCE_CHANNELS)]

    @property
    def joined(self) -> list[str]:
        return list(dict.fromkeys(self.playing + self.pestered))

    @property
    def title(self) -> str:
        parts = [f"{self.server.name}, {self.channels} x {self.connections}"]
        parts += (f"{key} = {as_toml(value)}" for key, value in self.settings.items())
        if self.exempt:
            parts.append("exempted through OPER")
        if self.nuisance:
            where = "of them" if self.joined == self.playing else "more"
            parts.append(f"a nuisance in {NUISANCE_CHANNELS} {where}, which are not measured")
        return ", ".join(parts)


def as_toml(value: object) -> str:
    if isinstance(value, Mapping):
        return f"{{ {', '.join(f'{key} = {as_toml(each)}' for key, each in value.items())} }}"
    return json.dumps(value)


_SLOW = {"flood": {"burst": 4, "per_second": 0.5}}
SCENARIOS = {
    "ten": Scenario(INSPIRCD, 10),
    "thirty": Scenario(INSPIRCD, 30, connections=3),
    "slow": Scenario(INSPIRCD, 5, settings=_SLOW),
    "ngircd": Scenario(NGIRCD, 10),
    "ten-nuisance": Scenario(INSPIRCD, 10, nuisance=True),
    "slow-nuisance": Scenario(INSPIRCD, 5, settings=_SLOW, nuisance=True),
    "ngircd-nuisance": Scenario(NGIRCD, 10, nuisance=True),
    "exempt": Scenario(INSPIRCD, 500, exempt=True),
}
