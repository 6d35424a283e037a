#include "protocol/session/yixin_display.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "protocol/session/manager_board.hpp"
#include "protocol/text/notation.hpp"
#include "protocol/text/report_text.hpp"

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

std::string YixinDisplay::update(const Analysis& analysis) {
    return (detail_.marks ? marks(analysis.report) : "") +
           (detail_.win_rates ? win_rates(analysis) : "");
}

std::string YixinDisplay::win_rates(const Analysis& analysis) {
    // The GUI erases the rates of a lower depth, so the depth counts the updates.
    ++updates_;
    std::string lines;
    for (std::size_t i = 0; i < analysis.lines.size(); ++i) {
        const MoveReport& move = analysis.report.moves[i];
        const bool is_decided = move.outcome == Outcome::win || move.outcome == Outcome::loss;
        lines += fmt::format(
            "INFO PV {}\nINFO NUMPV {}\nINFO DEPTH {}\nINFO EVAL {}\nINFO WINRATE {:.4f}\n"
            "INFO BESTLINE {}\nINFO PV DONE\n",
            i, analysis.lines.size(), updates_,
            is_decided ? fmt::format("{}M{}", move.rating > 0 ? '+' : '-', move.plies)
                       : std::to_string(move.rating),
            win_chance(move.rating), points_text(shown_part(analysis.lines[i])));
    }
    return lines;
}

std::string YixinDisplay::marks(const Report& report) {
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
