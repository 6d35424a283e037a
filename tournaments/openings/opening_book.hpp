#pragma once

#include <cstdint>
#include <future>
#include <map>
#include <mutex>
#include <optional>
#include <vector>

#include "protocol/files/openings.hpp"
#include "tournaments/openings/generator.hpp"

namespace zeno::tournaments {

struct DealtOpening {
    protocol::OpeningMoves moves;
    std::uint64_t key = 0;  ///< The `opening_key` of the opening that this may be a copy of.
};

/// Deals one opening to each round of a match. Threads may share it.
class OpeningBook {
public:
    /// The given openings first, then mirrored and shifted copies, none twice while there are
    /// others. Seed 0 keeps the order, and any other shuffles it. No openings means the empty
    /// board.
    OpeningBook(std::vector<protocol::OpeningMoves> openings, Size size, std::uint64_t seed,
                int rounds);
    /// A new balanced opening for each round, made when it is first asked for.
    OpeningBook(Size size, Rule rule, std::uint64_t seed);

    [[nodiscard]] DealtOpening for_round(int round) const;

private:
    struct Placement {
        int symmetry = 0;
        Point shift;
    };

    [[nodiscard]] protocol::OpeningMoves generated(int round) const;
    [[nodiscard]] protocol::OpeningMoves placed(protocol::OpeningMoves opening,
                                                Placement placement) const;
    [[nodiscard]] std::vector<Placement> distinct_placements(const protocol::OpeningMoves& opening,
                                                             std::size_t wanted) const;

    Size size_;
    std::vector<protocol::OpeningMoves> openings_;
    std::vector<std::vector<Placement>> placements_;  ///< For each opening.

    std::optional<OpeningRecipe> recipe_;
    mutable std::mutex mutex_;
    mutable std::map<int, std::shared_future<protocol::OpeningMoves>> latest_;  ///< By round.
};

}  // namespace zeno::tournaments
