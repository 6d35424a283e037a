#pragma once

#include "tournaments/training/data/tables.hpp"

namespace zeno::tournaments {

/// What the trainer of the network reads: "ZENONSMP" with three tables, as in tables.hpp.
///
///     sample  u32 game, u8 variant, width, height, u8 the game was drawn, label,
///             u8 only its move rows are listed, u16 count of its move rows
///     look    u32, for each cell of each sample
///     move    u16 cell, i16 rating, u32 effort (0 for a move that was listed but not rated)
class NetworkSamples {
public:
    void add(const Lesson& lesson);

    [[nodiscard]] std::uint64_t value_count() const { return samples_.rows; }
    [[nodiscard]] std::uint64_t policy_count() const { return policy_count_; }
    [[nodiscard]] std::string bytes() const;

private:
    void add_moves(const Lesson& lesson, bool is_narrowed);

    SampleTable samples_, looks_, moves_;
    std::uint64_t policy_count_ = 0;
};

}  // namespace zeno::tournaments
