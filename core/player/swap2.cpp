#include "core/player/swap2.hpp"

#include <algorithm>

#include "core/player/budget.hpp"
#include "core/player/random.hpp"

namespace zeno {
namespace {

constexpr std::uint64_t positions_per_proposal = 2000;
constexpr std::uint64_t fewest_proposals = 16;
constexpr std::uint64_t most_proposals = 256;

/// Two black stones against one win in the open, so level starts lie near an edge or far apart.
RatedLine random_proposal(Size size, Random& random) {
    constexpr int reach = 4;
    const Point anchor = size.point_at(random.below(size.area()));
    RatedLine line{{anchor}};
    while (line.moves.size() < swap2_first_stones) {
        const Point point{anchor.x + random.between(-reach, reach),
                          anchor.y + random.between(-reach, reach)};
        if (size.contains(point) && std::ranges::count(line.moves, point) == 0) {
            line.moves.push_back(point);
        }
    }
    return line;
}

}  // namespace

RatedLine swap2_answer(Engine& engine, const Position& position, const Limits& limits,
                       std::uint64_t seed) {
    if (position.stone_count() == 0) {
        Random random{seed};
        std::vector<RatedLine> proposals(
            static_cast<std::size_t>(std::clamp(expected_positions(limits) / positions_per_proposal,
                                                fewest_proposals, most_proposals)));
        std::ranges::generate(proposals, [&] { return random_proposal(position.size(), random); });
        return most_balanced(engine, position, limits, std::move(proposals), 0);
    }
    Limits rating_limits = limits;
    rating_limits.hurry_only_move = false;
    engine.set_position(position);
    const Report report = engine.think(rating_limits);
    if (report.rating < 0) {
        return {{}, report.rating};
    }
    return {{report.moves.at(0).move}, report.rating};
}

}  // namespace zeno
