#pragma once

#include <string>
#include <string_view>

#include "core/search/report.hpp"
#include "protocol/text/notation.hpp"

namespace zeno::protocol {

/// open, win, loss or draw.
[[nodiscard]] std::string_view outcome_name(Outcome outcome);

/// `+35`, or for a proved result `win in 7`, `loss in 4` (both in plies) or `draw`.
[[nodiscard]] std::string rating_text(int rating, Outcome outcome, int plies);

/// From 0 to 1, with a draw as half a win.
[[nodiscard]] double win_chance(int rating);

/// `53.4%`.
[[nodiscard]] std::string chance_text(int rating);

[[nodiscard]] double percent_full(const TableReport& table);

/// The `most` best moves, or all that have one of the `lines`, under a heading.
[[nodiscard]] std::string move_table(const std::vector<MoveReport>& moves, Notation notation = {},
                                     std::span<const std::vector<Point>> lines = {},
                                     std::size_t most = 10);

/// The start of a line of moves, as much as fits into one message to a manager.
[[nodiscard]] std::span<const Point> shown_part(std::span<const Point> line);

/// A search in one line: rating, main line, positions, time and how full the table is.
[[nodiscard]] std::string report_summary(const Report& report);

}  // namespace zeno::protocol
