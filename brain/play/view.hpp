#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "brain/play/controller.hpp"

namespace zeno::brain {

/// How a hinted move compares with the best.
enum class Grade : std::uint8_t { none, best, good, fair, poor };

/// A point as it is shown. The three characters say everything, and colour only repeats it:
///
///     (X) last move     *X* winning five     12O numbered     ! forbidden     + offered
///     >63 best move      58 another, with its chance to win in percent; W wins and L loses
struct PointView {
    char left = ' ';
    char symbol = '.';
    char right = ' ';
    Stone stone = Stone::none;
    Grade grade = Grade::none;
    bool is_numbered = false;

    [[nodiscard]] std::string text() const { return {left, symbol, right}; }
};

/// Row by row. `hints` must be a report on the game's position, or empty.
[[nodiscard]] std::vector<PointView> board_view(const GameHistory& game,
                                                const std::optional<Report>& hints,
                                                bool shows_numbers = false);

/// The rules, the name of the opening, the players and the level.
[[nodiscard]] std::string heading_text(const Controller& controller);
/// Who is to do what, or how the game ended.
[[nodiscard]] std::string turn_text(const Controller& controller);
/// Positions, speed, how full the table is, the rating and the main line.
[[nodiscard]] std::string status_text(const Report& report, Side mover,
                                      protocol::Notation notation);

}  // namespace zeno::brain
