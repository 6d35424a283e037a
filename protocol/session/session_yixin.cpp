#include <fmt/format.h>

#include <stdexcept>
#include <utility>

#include "core/game/referee.hpp"
#include "core/player/best_moves.hpp"
#include "protocol/session/session.hpp"
#include "protocol/session/yixin_display.hpp"
#include "protocol/text/report_text.hpp"

namespace zeno::protocol {

std::string Session::answer(const command::BestMoves& wanted) {
    Request request = open_request(board().with_to_move(Player::brain));
    RealtimeMarks marks{request.position.size()};
    const auto ranking = [&](const std::vector<Report>& reports) {
        std::string lines;
        Report leaders = reports.front();
        leaders.moves.clear();
        for (const Report& report : reports) {
            leaders.moves.push_back(report.moves.front());
            lines += fmt::format("MESSAGE ({}) {} | {}\n", leaders.moves.size(),
                                 point_text(report.moves.front().move), summary(report));
        }
        return (conditions_.shows_detail() ? marks.update(leaders) : "") + lines;
    };
    const auto show_round = [&](const std::vector<Report>& reports) {
        if (conditions_.shows_detail() && reports.front().elapsed >= RealtimeMarks::interval) {
            context_.send_now(ranking(reports));
        }
    };
    const std::vector<Report> reports =
        best_moves(chooser_.engine(), request.position, request.limits, wanted.count, show_round);
    const std::string messages = ranking(reports);
    return close_request(std::move(request), reports.front().moves.front().move, messages);
}

std::string Session::answer(const command::Balance& wanted) {
    Request request = open_request(board().with_to_move(Player::brain));
    const RatedLine line =
        balancing_move(chooser_.engine(), request.position, request.limits, wanted.rating);
    return close_request(std::move(request), line.moves.front(),
                         fmt::format("MESSAGE rating {:+}\n", line.rating));
}

std::string Session::answer(const command::Swap2Step& step) {
    Request request = open_request(step.stones == 0 ? ManagerBoard{board().size()}
                                                    : board().with_to_move(Player::brain));
    if (request.position.stone_count() != step.stones) {
        throw std::invalid_argument(fmt::format("this step needs {} stones", step.stones));
    }
    const std::vector<Point> moves = open_by_swap2(request).moves;
    std::string reply = close_request(std::move(request));
    if (step.stones > 0) {
        // If the brain takes White, Yixin-Board asks for its move anew.
        return reply + fmt::format("MESSAGE SWAP2 SWAP{} {}\n",
                                   step.stones == swap2_first_stones ? 1 : 2,
                                   moves.empty() ? "YES" : "NO");
    }
    for (std::size_t i = 0; i < moves.size(); ++i) {
        reply += fmt::format("MESSAGE SWAP2 MOVE{} {} {}\n", i + 1, moves[i].x, moves[i].y);
    }
    return reply;
}

std::string Session::answer(const command::Block& block) {
    for (const Point move : block.moves) {
        board().require_on_board(move);
    }
    for (const Point move : block.moves) {
        std::erase(blocked_, move);
        if (!block.is_undo) {
            blocked_.push_back(move);
        }
    }
    return {};
}

std::string Session::answer(const command::ResetBlocks& /*reset*/) {
    blocked_.clear();
    return {};
}

std::string Session::answer(const command::ShowInfo& /*show*/) {
    // As a power of two, in kilobytes.
    constexpr int largest_table = sizeof(void*) < 8 ? 20 : 25;
    conditions_.set_always_yixin();
    return fmt::format("MESSAGE INFO MAX_THREAD_NUM {}\nMESSAGE INFO MAX_HASH_SIZE {}\n",
                       Settings::max_threads, largest_table);
}

std::string Session::answer(const command::ClearTable& /*clear*/) {
    chooser_.engine().clear();
    return {};
}

std::string Session::answer(const command::ShowTable& /*show*/) const {
    const TableReport table = engine().table();
    return fmt::format("MESSAGE table {:.1f}% full | {} of {} positions\n", percent_full(table),
                       table.used, table.capacity);
}

std::string Session::answer(const command::ShowForbidden& /*show*/) const {
    std::string reply = "FORBID ";
    for (const Point point : forbidden_points(position())) {
        reply += fmt::format("{:02}{:02}", point.x, point.y);
    }
    return reply + ".\n";
}

}  // namespace zeno::protocol
