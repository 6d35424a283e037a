#pragma once

#include <cstdint>
#include <vector>

#include "protocol/files/openings.hpp"

namespace zeno::tournaments {

/// Deals one opening to each round of a match: the given ones first, then mirrored and shifted
/// copies of them. No copy comes twice until an opening has none left.
class OpeningBook {
public:
    /// Seed 0 keeps the order, and any other shuffles it. No openings means the empty board.
    OpeningBook(std::vector<protocol::Opening> openings, Size size, std::uint64_t seed, int rounds);

    [[nodiscard]] protocol::Opening for_round(int round) const;

private:
    struct Placement {
        int symmetry = 0;
        Point shift;
    };

    [[nodiscard]] protocol::Opening placed(protocol::Opening opening, Placement placement) const;
    [[nodiscard]] std::vector<Placement> distinct_placements(const protocol::Opening& opening,
                                                             std::size_t wanted) const;

    Size size_;
    std::vector<protocol::Opening> openings_;
    std::vector<std::vector<Placement>> placements_;  ///< For each opening.
};

}  // namespace zeno::tournaments
