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

    /// A cell score of the shifted policy alone. It is never 0, which stands for an occupied cell.
    [[nodiscard]] CellScore applied(Cell cell, std::uint8_t policy) const {
        const int parts = policy * parts_per_step + shifts_[cell] + parts_per_step / 2;
        const auto kept =
            static_cast<CellScore>(std::clamp(parts, parts_per_step, UINT8_MAX * parts_per_step));
        return kept / parts_per_step << score_policy_shift;
    }

private:
    static constexpr int max_shift = 4 * policy_per_logit * parts_per_step;

    std::array<std::int16_t, max_cells> shifts_{};
};

}  // namespace zeno
