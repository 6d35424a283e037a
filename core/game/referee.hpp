#pragma once

#include <optional>
#include <vector>

#include "core/position/position.hpp"

namespace zeno {

enum class Verdict : std::uint8_t {
    play_on,
    five,  ///< The mover wins.
    foul,  ///< The mover, Black in renju, loses.
};

/// What a stone of the side to move would do on a free point.
[[nodiscard]] Verdict judge_move(const Position& position, Point point);

/// The points forbidden to Black, whoever is to move, row by row. None outside renju.
[[nodiscard]] std::vector<Point> forbidden_points(const Position& position);

/// The stones of a winning line through the stone on `point`, in order; none if there is no line.
[[nodiscard]] std::vector<Point> winning_line(const Position& position, Point point);

/// The side that has a winning line on the board, if any.
[[nodiscard]] std::optional<Side> winner(const Position& position);

}  // namespace zeno
