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

[[nodiscard]] double percent_full(const TableReport& table);

/// The ten best moves with their ratings and efforts, under a heading.
[[nodiscard]] std::string move_table(const std::vector<MoveReport>& moves, Notation notation = {});

/// A search in one line: rating, main line, positions, time and how full the table is.
[[nodiscard]] std::string report_summary(const Report& report);

}  // namespace zeno::protocol
