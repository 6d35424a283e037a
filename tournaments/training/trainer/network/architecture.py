"""The parts that a network may lack, as in core/network/layers.hpp."""

from dataclasses import dataclass
from enum import IntFlag

GROUP_CHANNELS = 32
CHANNEL_COUNTS = (32, 64, 96)


class Switch(IntFlag):
    """The values are those of the file."""

    LINES = 1
    CONVOLUTION = 2
    REGIONS = 4
    WINS = 8


@dataclass(frozen=True)
class Architecture:
    channels: int = GROUP_CHANNELS
    switches: Switch = Switch(0)

    @property
    def groups(self) -> int:
        return self.channels // GROUP_CHANNELS

    def has(self, switch: Switch) -> bool:
        return switch in self.switches

    def with_parts(self, text: str) -> "Architecture":
        """Adds those of a list such as `64,lines`."""
        channels, switches = self.channels, self.switches
        for word in map(str.strip, text.split(",")):
            if word in map(str, CHANNEL_COUNTS):
                if int(word) < channels:
                    raise ValueError(f"a network of {channels} channels cannot shrink to {word}")
                channels = int(word)
            elif word.upper() in Switch.__members__:
                switches |= Switch[word.upper()]
            else:
                known = ", ".join([*map(str, CHANNEL_COUNTS), *Switch.__members__]).lower()
                raise ValueError(f"{word!r} is not a part of the network: {known}")
        return Architecture(channels, switches)

    def __str__(self) -> str:
        names = [name.lower() for name, switch in Switch.__members__.items() if self.has(switch)]
        return ",".join([str(self.channels), *names])
