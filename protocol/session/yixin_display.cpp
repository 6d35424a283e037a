#include "protocol/session/yixin_display.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "protocol/session/manager_board.hpp"
#include "protocol/text/notation.hpp"

namespace zeno::protocol {
namespace {

constexpr std::size_t most_leaders_marked = 5;

std::string realtime_line(std::string_view text) {
    return fmt::format("MESSAGE REALTIME {}\n", text);
}

}  // namespace

std::vector<Point> as_yixin_shows(std::vector<Point> moves, Size size) {
    for (Point& move : moves) {
        move = {move.y, size.width - 1 - move.x};
    }
    return moves;
}

std::string RealtimeMarks::update(const Report& report) {
    std::string lines;
    std::vector<Point> leaders;
    for (const MoveReport& move : report.moves) {
        if (move.outcome == Outcome::loss && std::ranges::count(losers_, move.move) == 0) {
            losers_.push_back(move.move);
            lines += realtime_line("LOSE " + point_text(move.move));
        }
        if (leaders.empty() ||
            (move.outcome != Outcome::loss && leaders.size() < most_leaders_marked)) {
            leaders.push_back(move.move);
        }
    }
    // The builder works on all leaders at once. The runners-up are marked as seen.
    if (leaders != leaders_) {
        lines += realtime_line("REFRESH");
        for (const Point move : leaders) {
            lines += realtime_line("POS " + point_text(move));
            lines += move == leaders.front() ? "" : realtime_line("DONE " + point_text(move));
        }
        lines += realtime_line("BEST " + point_text(leaders.front()));
        leaders_ = leaders;
    }
    return lines + realtime_line(fmt::format("VAL {}", report.rating)) +
           realtime_line("PV " + move_names(as_yixin_shows(report.main_line, size_), " "));
}

}  // namespace zeno::protocol
