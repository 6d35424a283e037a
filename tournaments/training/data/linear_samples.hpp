#pragma once

#include "tournaments/training/data/tables.hpp"

namespace zeno::tournaments {

/// What the trainer of the linear weights reads: "ZENOSMPL" with five tables, as in tables.hpp.
///
///     value   origin, label, u16 count of its code rows
///     code    u16 code (plus `cell_code_count` if the waiter's), u8 cells that have it
///     policy  origin, u16 count of its cell rows, u16 count of its move rows
///     cell    u16 mover's and waiter's code, u16 listed cells that have both
///     move    u16 mover's and waiter's code, i16 rating, u32 effort
///     origin  u32 game, u8 table: 2 * rule's place in the weights + side to move
class LinearSamples {
public:
    void add(const Lesson& lesson);

    [[nodiscard]] std::uint64_t value_count() const { return values_.rows; }
    [[nodiscard]] std::uint64_t policy_count() const { return policies_.rows; }
    [[nodiscard]] std::string bytes() const;

private:
    void add_codes(const Features& features);
    void add_policy(const Lesson& lesson);

    SampleTable values_, codes_, policies_, cells_, moves_;
};

}  // namespace zeno::tournaments
