#include "tournaments/openings/opening_book.hpp"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include "core/player/random.hpp"
#include "tournaments/openings/opening_key.hpp"

namespace zeno::tournaments {
namespace {

/// An opening's balance rests on its distance from the edges. So it is not moved far, and as in
/// Piskvork only along an axis on which five points are free on each side of the stones.
int max_shift(const protocol::OpeningMoves& opening, int Point::*axis, int length) {
    constexpr int margin = 5;
    const bool is_clear = std::ranges::all_of(
        opening, [&](Point move) { return move.*axis >= margin && move.*axis < length - margin; });
    return is_clear ? 2 : 0;
}

std::vector<Point> shifts_nearest_first(const protocol::OpeningMoves& opening, Size size) {
    const Point most{max_shift(opening, &Point::x, size.width),
                     max_shift(opening, &Point::y, size.height)};
    std::vector<Point> shifts;
    for (int y = -most.y; y <= most.y; ++y) {
        for (int x = -most.x; x <= most.x; ++x) {
            shifts.push_back({x, y});
        }
    }
    std::ranges::sort(shifts, {}, [](Point shift) {
        return std::tuple{shift.x * shift.x + shift.y * shift.y, shift.x, shift.y};
    });
    return shifts;
}

}  // namespace

OpeningBook::OpeningBook(std::vector<protocol::OpeningMoves> openings, Size size,
                         std::uint64_t seed, int rounds)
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
    for (const protocol::OpeningMoves& opening : openings_) {
        placements_.push_back(distinct_placements(opening, passes));
    }
}

// A quick search: the two colours of a pair cancel what imbalance it leaves.
OpeningBook::OpeningBook(Size size, Rule rule, std::uint64_t seed)
    : size_(size),
      recipe_({.size = size, .rule = rule, .seed = seed, .positions = 1000, .max_rating = 100}) {}

DealtOpening OpeningBook::for_round(int round) const {
    if (recipe_) {
        const protocol::OpeningMoves opening = generated(round);
        return {opening, opening_key(opening, size_)};
    }
    const std::size_t which = round % openings_.size();
    const std::vector<Placement>& placements = placements_[which];
    return {placed(openings_[which], placements[round / openings_.size() % placements.size()]),
            opening_key(openings_[which], size_)};
}

protocol::OpeningMoves OpeningBook::generated(int round) const {
    constexpr std::size_t rounds_kept = 1024;
    std::unique_lock lock{mutex_};
    if (latest_.size() > rounds_kept) {
        latest_.erase(latest_.begin());
    }
    const auto make = [recipe = *recipe_, round] {
        Settings settings;
        settings.memory_bytes = std::uint64_t{8} << 20;
        Engine judge{settings};
        return balanced_opening(judge, recipe, round).moves;
    };
    const std::shared_future<protocol::OpeningMoves> opening =
        latest_.try_emplace(round, std::async(std::launch::deferred, make)).first->second;
    lock.unlock();
    return opening.get();
}

protocol::OpeningMoves OpeningBook::placed(protocol::OpeningMoves opening,
                                           Placement placement) const {
    for (Point& move : opening) {
        move = mirrored({move.x + placement.shift.x, move.y + placement.shift.y}, size_,
                        placement.symmetry);
    }
    return opening;
}

// Every shift is used before any comes again in another mirror: to an engine that knows the
// board's symmetries, a mirror image alone is the same game.
std::vector<OpeningBook::Placement> OpeningBook::distinct_placements(
    const protocol::OpeningMoves& opening, std::size_t wanted) const {
    const std::vector<Point> shifts = shifts_nearest_first(opening, size_);
    const int symmetries = symmetry_count(size_);
    std::vector<Placement> placements;
    std::set<std::uint64_t> seen;
    for (int lap = 0; lap < symmetries; ++lap) {
        for (std::size_t i = 0; i < shifts.size() && placements.size() < wanted; ++i) {
            const Placement placement{(lap + static_cast<int>(i)) % symmetries, shifts[i]};
            if (seen.insert(stones_key(placed(opening, placement), size_)).second) {
                placements.push_back(placement);
            }
        }
    }
    return placements;
}

}  // namespace zeno::tournaments
