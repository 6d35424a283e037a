#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "core/search/report.hpp"
#include "core/time/time_budget.hpp"

namespace zeno {

/// A search ends at the first limit that it meets, or with a proof. Even with no time at all it
/// takes a five and answers a four or an open three.
struct Limits {
    Clock::time_point start = Clock::now();  ///< When the time began to run.
    std::optional<TimeBudget> time;
    std::optional<std::uint64_t> positions;
    const std::atomic<bool>* stop = nullptr;  ///< Another thread may set it.

    /// An only move gets a short search. Analysis turns this off, to rate it in full.
    bool hurry_only_move = true;
    /// In a lost position, the defence that is hardest to refute comes before the longest. A win
    /// that would come after the draw by the count of stones is shortened, or put off if it is the
    /// opponent's.
    bool fights_on = false;
    /// The complete search by fours goes first, for up to about half of the limits. That suits a
    /// composed problem, while in a game many idle fours could waste the time at every move.
    bool starts_with_fours = false;
    /// Where the rating is high, the prover with quiet moves gets about half of the time. That
    /// proves a win sooner, but seldom changes the move.
    bool probes_quietly = false;
    /// What is left of the limits after a win is proved goes to finding a shorter one.
    bool shortens_wins = false;
    /// Moves that may not be played, unless no other is left.
    std::vector<Point> barred_moves;
    /// For self-play: a few moves at the root, picked by this seed, get the best move's policy.
    std::optional<std::uint64_t> noise_seed;

    /// Called on the searching thread, about once per interval.
    std::function<void(const Report&)> on_progress;
    std::chrono::milliseconds progress_interval{100};
};

}  // namespace zeno
