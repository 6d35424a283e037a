#pragma once

#include <vector>

#include "core/engine.hpp"
#include "core/proof/means.hpp"
#include "core/time/stop_condition.hpp"

namespace zeno {

/// What a problem asks of the side to move.
struct Problem {
    Means means = Means::any;
    bool wants_shortest = false;
    bool wants_all_first_moves = false;
};

struct Solution {
    enum class Verdict : std::uint8_t {
        win,
        none,  ///< It is proved that there is no win by those means.
        open,
    };

    Verdict verdict = Verdict::open;
    std::vector<Point> line;  ///< Of a win: against the longest defence, up to the five.
    bool is_shortest = false;
    /// If they are wanted: the first moves that are proved to win, row by row.
    std::vector<Point> first_moves;
    /// Whether every other first move is proved not to win.
    bool has_all_first_moves = false;
};

/// Works on one thread until the problem is answered or the condition is met. The position must
/// have no five on it. Throws std::runtime_error if the memory cannot hold a proof.
[[nodiscard]] Solution solve(const Position& position, const Problem& problem,
                             const Settings& settings, const StopCondition& stop);

}  // namespace zeno
