#include "protocol/strategy/budget.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace zeno {

std::uint64_t expected_positions(const Limits& limits) {
    // On the slow side, so that plans made with it are mostly carried out.
    constexpr std::chrono::microseconds time_per_position{16};
    const std::uint64_t most = limits.positions.value_or(std::numeric_limits<std::int64_t>::max());
    return limits.time ? std::min<std::uint64_t>(most, limits.time->target / time_per_position)
                       : most;
}

Budget::Budget(Engine& engine, Limits whole) : engine_(engine), whole_(std::move(whole)) {
    if (whole_.time) {
        whole_.time->limit = whole_.time->target;
    }
    whole_.hurry_only_move = false;
    whole_.on_progress = nullptr;
}

bool Budget::is_spent() const {
    return (whole_.stop != nullptr && *whole_.stop) ||
           (whole_.positions && built_ >= *whole_.positions) ||
           (whole_.time && Clock::now() >= whole_.start + whole_.time->limit);
}

Report Budget::think(const Position& position, std::uint64_t positions, std::vector<Point> barred) {
    Limits limits = whole_;
    if (whole_.positions) {
        positions = std::min(positions, *whole_.positions - std::min(built_, *whole_.positions));
    }
    limits.positions = std::max<std::uint64_t>(positions, 1);
    limits.barred_moves = std::move(barred);
    engine_.set_position(position);
    Report report = engine_.think(limits);
    built_ += report.positions;
    return report;
}

}  // namespace zeno
