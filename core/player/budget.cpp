#include "core/player/budget.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace zeno {

std::uint64_t expected_positions(const Limits& limits) {
    // A low speed, so that work planned with it usually ends in time.
    constexpr std::chrono::microseconds time_per_position{16};
    const std::uint64_t most = limits.positions.value_or(std::numeric_limits<std::int64_t>::max());
    return limits.time ? std::min<std::uint64_t>(most, limits.time->target / time_per_position)
                       : most;
}

std::uint64_t planned_positions(const Limits& limits) {
    constexpr std::uint64_t most = 8'000'000;
    return std::min(expected_positions(limits), most);
}

Budget::Budget(Engine& engine, Limits total) : engine_(engine), total_(std::move(total)) {
    if (total_.time) {
        total_.time->limit = total_.time->target;
    }
    total_.hurry_only_move = false;
    total_.on_progress = nullptr;
}

bool Budget::is_spent() const {
    return (total_.stop != nullptr && *total_.stop) ||
           (total_.positions && built_ >= *total_.positions) ||
           (total_.time && Clock::now() >= total_.start + total_.time->limit);
}

Report Budget::think(const Position& position, std::uint64_t positions, std::vector<Point> barred) {
    Limits limits = total_;
    if (total_.positions) {
        positions = std::min(positions, *total_.positions - std::min(built_, *total_.positions));
    }
    limits.positions = std::max<std::uint64_t>(positions, 1);
    limits.barred_moves = std::move(barred);
    engine_.set_position(position);
    engine_.reserve(total_);
    Report report = engine_.think(limits);
    built_ += report.positions;
    probe_nodes_ += report.probe_nodes;
    return report;
}

}  // namespace zeno
