"""What may differ between networks, as in core/network/layers.hpp."""

from dataclasses import asdict, dataclass, replace

GROUP_CHANNELS = 32
_CHOICES = {"channels": (32, 64), "least_grades": range(9), "blocks": range(9)}


@dataclass(frozen=True)
class Architecture:
    """The defaults are those of version 1."""

    channels: int = GROUP_CHANNELS
    least_grades: int = 0
    blocks: int = 0

    def __post_init__(self) -> None:
        for name, value in asdict(self).items():
            if value not in _CHOICES[name]:
                choices = ", ".join(map(str, _CHOICES[name]))
                raise ValueError(f"{name} cannot be {value}, only {choices}")

    @property
    def groups(self) -> int:
        return self.channels // GROUP_CHANNELS

    def changed(self, text: str) -> "Architecture":
        """By a list such as `channels=64,blocks=3`."""
        changes = {}
        for part in text.split(","):
            name, _, value = map(str.strip, part.partition("="))
            if name not in _CHOICES or not value.isdecimal():
                known = ", ".join(f"{name}=N" for name in _CHOICES)
                raise ValueError(f"{part!r} is not a part of the network: {known}")
            changes[name] = int(value)
        return replace(self, **changes)

    def __str__(self) -> str:
        return ",".join(f"{name}={value}" for name, value in asdict(self).items())
