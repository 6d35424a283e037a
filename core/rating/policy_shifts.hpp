#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/board/cell_score.hpp"
#include "core/board/linear_weights.hpp"
#include "core/position/cell.hpp"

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

    /// A cell score of policy alone, shifted. 0 stands for an occupied cell, and is neither left
    /// nor reached.
    [[nodiscard]] CellScore applied(Cell cell, CellScore score) const {
        constexpr int most = score_policy_mask >> score_policy_shift;
        const int parts = static_cast<int>(score >> score_policy_shift) * parts_per_step +
                          shifts_[cell] + parts_per_step / 2;
        const auto kept =
            static_cast<CellScore>(std::clamp(parts, parts_per_step, most * parts_per_step));
        return score == 0 ? 0 : kept / parts_per_step << score_policy_shift;
    }

private:
    static constexpr int max_shift = 4 * policy_per_logit * parts_per_step;

    std::array<std::int16_t, max_cells> shifts_{};
};

}  // namespace zeno
