#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/lines/cell.hpp"
#include "core/rating/note.hpp"
#include "core/rating/weights.hpp"

namespace zeno {

/// What a search adds to the network's policy of each cell, for one side.
class PolicyShifts {
public:
    /// Shifts are kept in this part of a step of policy.
    static constexpr int parts_per_step = 64;

    [[nodiscard]] int shift(Cell cell) const { return shifts_[cell]; }
    void add(Cell cell, int parts) {
        shifts_[cell] =
            static_cast<std::int16_t>(std::clamp(shifts_[cell] + parts, -max_shift, max_shift));
    }

    /// A note of policy alone, shifted. 0 stands for an occupied cell, and is neither left nor
    /// reached.
    [[nodiscard]] Note applied(Cell cell, Note note) const {
        constexpr int most = note_policy_mask >> note_policy_shift;
        const int parts = static_cast<int>(note >> note_policy_shift) * parts_per_step +
                          shifts_[cell] + parts_per_step / 2;
        const auto kept =
            static_cast<Note>(std::clamp(parts, parts_per_step, most * parts_per_step));
        return note == 0 ? 0 : kept / parts_per_step << note_policy_shift;
    }

private:
    static constexpr int max_shift = 4 * policy_per_logit * parts_per_step;

    std::array<std::int16_t, max_cells> shifts_{};
};

}  // namespace zeno
