#include "tournaments/openings/opening_book.hpp"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include "core/player/random.hpp"
#include "core/position/symmetry.hpp"

namespace zeno::tournaments {
namespace {

/// An opening's balance rests on its distance from the edges, so it is not moved far.
constexpr int max_shift = 2;

std::vector<Point> shifts_nearest_first() {
    std::vector<Point> shifts;
    for (int y = -max_shift; y <= max_shift; ++y) {
        for (int x = -max_shift; x <= max_shift; ++x) {
            shifts.push_back({x, y});
        }
    }
    std::ranges::sort(shifts, {}, [](Point shift) {
        return std::tuple{shift.x * shift.x + shift.y * shift.y, shift.x, shift.y};
    });
    return shifts;
}

using StoneSet = std::set<std::tuple<int, int, bool>>;

/// Equal for two openings that put the same stones down in another order.
StoneSet stones_of(const protocol::Opening& opening) {
    StoneSet stones;
    for (const Point move : opening) {
        stones.emplace(move.x, move.y, stones.size() % 2 == 0);
    }
    return stones;
}

}  // namespace

OpeningBook::OpeningBook(std::vector<protocol::Opening> openings, Size size, std::uint64_t seed,
                         int rounds)
    : size_(size), openings_(std::move(openings)) {
    if (openings_.empty()) {
        openings_.emplace_back();
    }
    if (seed != 0) {
        Random{seed}.shuffle(openings_);
    }
    const auto needed = static_cast<std::size_t>(std::max(rounds, 1));
    openings_.resize(std::min(openings_.size(), needed));
    const std::size_t passes = (needed + openings_.size() - 1) / openings_.size();
    for (const protocol::Opening& opening : openings_) {
        placements_.push_back(distinct_placements(opening, passes));
    }
}

protocol::Opening OpeningBook::for_round(int round) const {
    const std::size_t which = round % openings_.size();
    const std::vector<Placement>& placements = placements_[which];
    return placed(openings_[which], placements[round / openings_.size() % placements.size()]);
}

protocol::Opening OpeningBook::placed(protocol::Opening opening, Placement placement) const {
    for (Point& move : opening) {
        move = mirrored({move.x + placement.shift.x, move.y + placement.shift.y}, size_,
                        placement.symmetry);
    }
    return opening;
}

// Every shift is used before any comes again in another mirror: to an engine that knows the
// board's symmetries, a mirror image alone is the same game.
std::vector<OpeningBook::Placement> OpeningBook::distinct_placements(
    const protocol::Opening& opening, std::size_t wanted) const {
    const std::vector<Point> shifts = shifts_nearest_first();
    const int symmetries = symmetry_count(size_);
    std::vector<Placement> placements;
    std::set<StoneSet> seen;
    for (int lap = 0; lap < symmetries; ++lap) {
        for (std::size_t i = 0; i < shifts.size() && placements.size() < wanted; ++i) {
            const Placement placement{(lap + static_cast<int>(i)) % symmetries, shifts[i]};
            const protocol::Opening copy = placed(opening, placement);
            if (std::ranges::all_of(copy, [&](Point move) { return size_.contains(move); }) &&
                seen.insert(stones_of(copy)).second) {
                placements.push_back(placement);
            }
        }
    }
    return placements;
}

}  // namespace zeno::tournaments
