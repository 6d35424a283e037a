#include <fmt/format.h>

#include <stdexcept>
#include <utility>

#include "core/game/referee.hpp"
#include "core/player/balance.hpp"
#include "protocol/session/session.hpp"
#include "protocol/session/yixin_display.hpp"
#include "protocol/text/report_text.hpp"

namespace zeno::protocol {

std::string Session::answer(const command::BestMoves& wanted) {
    Request request = open_request(board().with_to_move(Player::brain));
    YixinDisplay display{request.position.size(), conditions_.detail()};
    request.limits.progress_interval = YixinDisplay::interval;
    request.limits.hurry_only_move = false;
    const Analysis analysis =
        best_moves(chooser_.engine(), request.position, request.limits, wanted.count,
                   [&](const Analysis& so_far) { context_.send_now(display.update(so_far)); });
    std::string messages = display.update(analysis);
    for (std::size_t i = 0; i < analysis.lines.size(); ++i) {
        const MoveReport& move = analysis.report.moves[i];
        if (i == 0 || wanted.lists_losses || move.outcome != Outcome::loss) {
            Report line = analysis.report;
            line.main_line = analysis.lines[i];
            line.rating = move.rating;
            line.outcome = move.outcome;
            line.plies = move.plies;
            messages += fmt::format("MESSAGE ({}) {} | {}\n", i + 1, point_text(move.move),
                                    summary(std::move(line)));
        }
    }
    return close_request(std::move(request), analysis.report.moves.front().move, messages);
}

std::string Session::answer(const command::Balance& wanted) {
    Request request = open_request(board().with_to_move(Player::brain));
    const RatedLine line = (wanted.is_pair ? balancing_pair : balancing_move)(
        chooser_.engine(), request.position, request.limits, wanted.rating);
    const std::string message = fmt::format("MESSAGE rating {:+}\n", line.rating);
    if (line.moves.size() == 1) {
        return close_request(std::move(request), line.moves.front(), message);
    }
    place(request.board, line.moves.front(), Player::brain);
    place(request.board, line.moves.back(), Player::opponent);
    return close_request(std::move(request)) + message + points_text(line.moves) + '\n';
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
