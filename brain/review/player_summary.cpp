#include "brain/review/player_summary.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "protocol/text/board_drawing.hpp"

namespace zeno::brain {

void PlayerSummary::add(const Review& review) {
    const auto totals_of = [&](Side side) -> PlayerTotals& {
        const std::string& name = side == Side::black ? review.record.black : review.record.white;
        return players_[name.empty() ? fmt::format("({})", protocol::side_name(side)) : name];
    };
    PlayerTotals& black = totals_of(Side::black);
    PlayerTotals& white = totals_of(Side::white);
    ++black.games;
    white.games += &white == &black ? 0 : 1;
    for (const ReviewedMove& move : review.moves) {
        PlayerTotals& totals = move.side == Side::black ? black : white;
        totals.moves += move.is_after_end ? 0 : 1;
        totals.mistakes += move.is_mistake() ? 1 : 0;
        totals.missed_wins += move.misses_win() ? 1 : 0;
        totals.allowed_wins += move.allows_win() ? 1 : 0;
    }
}

std::string PlayerSummary::text() const {
    // The name comes last, since the width of its characters is unknown.
    std::string table =
        "Games   Moves  Mistakes  Per 100 moves  Missed wins  Allowed wins  Player\n";
    for (const auto& [name, totals] : players_) {
        table +=
            fmt::format("{:>5}{:>8}{:>10}{:>15.1f}{:>13}{:>14}  {}\n", totals.games, totals.moves,
                        totals.mistakes, 100.0 * totals.mistakes / std::max(totals.moves, 1),
                        totals.missed_wins, totals.allowed_wins, name);
    }
    return table;
}

}  // namespace zeno::brain
