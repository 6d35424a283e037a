#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "core/engine.hpp"

namespace zeno {

/// About how many positions a search within the limits builds. Huge if there are none.
[[nodiscard]] std::uint64_t expected_positions(const Limits& limits);

/// The same, but at most about a minute's worth: a plan without limits would never end its first
/// round.
[[nodiscard]] std::uint64_t planned_positions(const Limits& limits);

/// One request's limits, shared by the several searches that answer it.
class Budget {
public:
    Budget(Engine& engine, Limits total);

    [[nodiscard]] bool is_spent() const;
    [[nodiscard]] std::uint64_t positions_built() const { return built_; }
    [[nodiscard]] std::uint64_t probe_nodes() const { return probe_nodes_; }
    /// Builds so many positions, or what is left.
    [[nodiscard]] Report think(const Position& position, std::uint64_t positions,
                               std::vector<Point> barred = {});

private:
    Engine& engine_;
    Limits total_;
    std::uint64_t built_ = 0;
    std::uint64_t probe_nodes_ = 0;
};

/// Successive halving: all candidates get a short search, and the better half a longer one, until
/// one is left. `rate(candidate, positions)` may update a candidate, and returns its merit. There
/// must be a candidate.
template <typename Candidate, typename Rate>
[[nodiscard]] Candidate best_by_halving(const Budget& budget, std::vector<Candidate> candidates,
                                        std::uint64_t positions, Rate rate) {
    // Even with no time left, since one alone would be chosen however badly it rates.
    constexpr std::size_t least_rated = 4;
    const std::uint64_t per_round =
        positions / std::max<std::uint64_t>(std::bit_width(candidates.size() - 1), 1);
    do {
        std::vector<std::pair<int, Candidate>> rated;
        do {
            Candidate& candidate = candidates[rated.size()];
            const int merit = rate(candidate, per_round / candidates.size());
            rated.emplace_back(merit, std::move(candidate));
        } while (rated.size() < candidates.size() &&
                 (rated.size() < least_rated || !budget.is_spent()));
        std::ranges::stable_sort(rated, std::greater{}, &std::pair<int, Candidate>::first);
        candidates.clear();
        for (std::size_t i = 0; i < (rated.size() + 1) / 2; ++i) {
            candidates.push_back(std::move(rated[i].second));
        }
    } while (candidates.size() > 1 && !budget.is_spent());
    return std::move(candidates.front());
}

}  // namespace zeno
