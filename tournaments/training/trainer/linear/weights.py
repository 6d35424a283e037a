"""Quantises a model and writes the file that core/rating/weights.hpp describes."""

from dataclasses import dataclass

import numpy as np

from ..files import with_header
from ..targets import POINTS_PER_LOGIT
from .codes import CODE_COUNT, HAS_FIVE, IS_IDLE, THREAT_SET_COUNT, Floats

MAGIC = b"ZENOLINW"
RULES = ("freestyle", "standard", "renju", "caro")
#: A table serves one side under one rule. Its number is 2 * rule + side.
TABLE_COUNT = 2 * len(RULES)

VALUE_PER_LOGIT = 8 * POINTS_PER_LOGIT
MAX_VALUE = 16000
POLICY_PER_LOGIT = 8
MAX_POLICY = 127

CODE_WEIGHTS = np.dtype([("value", "<i2", 2), ("policy", "u1", 2)])
RULE_WEIGHTS = np.dtype([
    ("codes", CODE_WEIGHTS, (2, CODE_COUNT)),
    ("threats", "<i2", (2, THREAT_SET_COUNT, THREAT_SET_COUNT)),
])


@dataclass
class Weights:
    """All in logits, and first indexed by the table of the side to move."""

    value: Floats  #: Then by whose code it is, mover or waiter, and by code.
    threats: Floats  #: Then by the mover's threat set and the waiter's.
    policy: Floats  #: Like `value`.


def _quantise_value(logits: Floats) -> Floats:
    units: Floats = np.clip(np.rint(logits * VALUE_PER_LOGIT), -MAX_VALUE, MAX_VALUE)
    return units


def _quantise_policy(logits: Floats) -> Floats:
    # Only differences matter, so the range starts just below the least of the idle codes.
    floor = logits[..., IS_IDLE].min(axis=-1, keepdims=True) - 1
    units: Floats = np.clip(np.rint((logits - floor) * POLICY_PER_LOGIT), 0, MAX_POLICY - 1)
    # The builder plays and blocks fives without a search, so the games teach nothing about them.
    units[..., HAS_FIVE] = MAX_POLICY
    return units


def _by_owner(by_mover: Floats) -> Floats:
    """From [table of the mover, role, code] to [rule, side that owns the code, code, role]."""
    by_side = by_mover.reshape(len(RULES), 2, 2, CODE_COUNT)
    return np.stack([by_side[:, :, 0], by_side[:, ::-1, 1]], axis=-1)


def encode(weights: Weights) -> bytes:
    if not all(np.isfinite(part).all() for part in vars(weights).values()):
        raise ValueError("the fit diverged: some weights are not finite")
    rules = np.zeros(len(RULES), RULE_WEIGHTS)
    rules["codes"]["value"] = _by_owner(_quantise_value(weights.value))
    rules["codes"]["policy"] = _by_owner(_quantise_policy(weights.policy))
    rules["threats"] = _quantise_value(weights.threats).reshape(rules["threats"].shape)
    return with_header(MAGIC, rules.tobytes())
