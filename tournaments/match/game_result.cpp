#include "tournaments/match/game_result.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace zeno::tournaments {

void Usage::add_move(std::chrono::microseconds taken, std::chrono::microseconds turn_time) {
    *this += {.time = taken,
              .moves = 1,
              .late_moves = taken > turn_time + late_margin ? 1U : 0U,
              .worst_overrun = taken - turn_time};
}

Usage& Usage::operator+=(const Usage& other) {
    time += other.time;
    moves += other.moves;
    late_moves += other.late_moves;
    worst_overrun = std::max(worst_overrun, other.worst_overrun);
    peak_memory = std::max(peak_memory, other.peak_memory);
    return *this;
}

int GameResult::half_points(Side side) const {
    if (!winner) {
        return 1;
    }
    return *winner == side ? 2 : 0;
}

std::string record_name(int number) {
    return fmt::format("game-{:06}.psq", number);
}

std::string outcome_text(const GameResult& result) {
    if (!result.winner) {
        return result.reason == Reason::full ? "draw"
                                             : fmt::format("draw ({})", reason_name(result.reason));
    }
    const auto colour = [](Side side) { return side == Side::black ? "Black" : "White"; };
    const Side winner = *result.winner;
    if (result.reason == Reason::five || result.reason == Reason::adjudication) {
        return fmt::format("{} wins as {}{}", result.participant(winner).name, colour(winner),
                           result.reason == Reason::five ? "" : " (adjudication)");
    }
    return fmt::format("{} loses as {} ({}): {}", result.participant(opponent(winner)).name,
                       colour(opponent(winner)), reason_name(result.reason), result.detail);
}

}  // namespace zeno::tournaments
