#pragma once

#include <cstdint>

#include "core/position/units.hpp"

namespace zeno {

/// What one cell means when a given side is to move. Each side's pattern there gives a score, and
/// one addition joins the two. An occupied cell's score is 0.
///
///     31         16 15     8 7       0
///     signed value   policy   threats   (the threats are those of the side to move)
using CellScore = std::uint32_t;

constexpr int score_value_shift = 16;
constexpr int score_policy_shift = 8;
constexpr CellScore score_policy_mask = 0xFF00;
constexpr CellScore score_threats_mask = 0xFF;

[[nodiscard]] constexpr Policy policy_of(CellScore score) {
    return Policy{static_cast<int>((score & score_policy_mask) >> score_policy_shift)};
}

}  // namespace zeno
