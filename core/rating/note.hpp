#pragma once

#include <cstdint>

namespace zeno {

/// What one cell means when a given side is to move. Each side's cross there gives a note, and
/// one addition joins the two. An occupied cell's note is 0.
///
///     31         16 15     8 7       0
///     signed value   policy   threats   (the threats are those of the side to move)
using Note = std::uint32_t;

constexpr int note_value_shift = 16;
constexpr int note_policy_shift = 8;
constexpr Note note_policy_mask = 0xFF00;
constexpr Note note_threats_mask = 0xFF;

}  // namespace zeno
