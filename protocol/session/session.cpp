#include "protocol/session/session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "core/game/game.hpp"
#include "protocol/files/book_file.hpp"
#include "protocol/session/yixin_display.hpp"
#include "protocol/text/fields.hpp"
#include "protocol/text/notation.hpp"
#include "protocol/text/report_text.hpp"

namespace zeno::protocol {
namespace {

constexpr const char* ok_reply = "OK\n";
/// Each later message of progress comes when the time has doubled.
constexpr std::chrono::seconds first_progress{1};

std::string error_reply(std::string_view cause) {
    return fmt::format("ERROR {}\n", cause);
}

}  // namespace

Session::Session(Settings defaults, Style style, std::vector<std::string> notices)
    : defaults_(std::move(defaults)),
      chooser_(defaults_, std::move(style)),
      notices_(std::move(notices)),
      always_varies_(chooser_.style().varies) {
    conditions_.set({command::InfoKey::pondering, chooser_.style().ponders ? 1 : 0});
}

std::string Session::execute(const command::Any& command, const Context& context) {
    context_ = context;
    try {
        return std::visit([&](const auto& known) { return this->answer(known); }, command);
    } catch (const std::exception& error) {
        return error_reply(error.what());
    }
}

void Session::ponder(const std::atomic<bool>& stop) {
    if (!awaits_opponent_ || !conditions_.allows_pondering()) {
        return;
    }
    try {
        if (const Position now = position(); !Game{now}.is_over()) {
            Limits limits;
            limits.stop = &stop;
            limits.hurry_only_move = false;
            chooser_.configure(conditions_.applied_to(defaults_));
            static_cast<void>(chooser_.analyse(now, limits));
        }
    } catch (const std::exception&) {
        // No reply is due. The next request reports the same error.
    }
}

Position Session::position() const {
    return board().position(conditions_.rule());
}

std::string Session::answer(const command::Start& start) {
    // Yixin-Board sends START before most requests of a game.
    const bool keeps_game =
        (start.is_yixin || conditions_.is_always_yixin()) && board_ && board_->size() == start.size;
    replace_board(ManagerBoard{start.size});
    conditions_.set_yixin(start.is_yixin);
    if (!keeps_game) {
        last_request_.reset();
        conditions_.begin_game();
        blocked_.clear();
        chooser_.engine().clear();
    }
    return ok_reply;
}

std::string Session::answer(const command::Restart& /*restart*/) {
    replace_board(ManagerBoard{board().size()});
    blocked_.clear();
    last_request_.reset();
    conditions_.begin_game();
    return ok_reply;
}

std::string Session::answer(const command::Begin& /*begin*/) {
    if (!board().is_empty()) {
        throw std::invalid_argument("BEGIN needs an empty board");
    }
    return move_on(board());
}

std::string Session::answer(const command::Turn& turn) {
    ManagerBoard next = board();
    place(next, turn.point, Player::opponent);
    return move_on(std::move(next));
}

std::string Session::answer(const command::TakeBack& take_back) {
    ManagerBoard next = board();
    next.take_back(take_back.point);
    replace_board(std::move(next));
    return ok_reply;
}

std::string Session::answer(const command::Play& play) {
    ManagerBoard next = board();
    place(next, play.point, Player::brain);
    replace_board(std::move(next));
    return point_text(play.point) + '\n';
}

std::string Session::answer(const command::Board& listed) {
    ManagerBoard next{board().size(), listed.stones,
                      listed.asks_for_move ? Player::brain : Player::opponent};
    if (!conditions_.is_continuous() && std::ranges::count(listed.stones, command::Owner::nobody,
                                                           &command::ListedStone::owner) > 0) {
        throw std::invalid_argument("field 3, a dead stone, is for continuous games only");
    }
    if (listed.asks_for_move) {
        return move_on(std::move(next));
    }
    replace_board(std::move(next));
    return {};
}

std::string Session::answer(const command::Info& info) {
    conditions_.set(info);
    return {};
}

std::string Session::answer(const command::BadInfo& bad) {
    warnings_[bad.key] = "ignored an INFO line: " + bad.cause;
    return {};
}

std::string Session::answer(const command::Stop& /*stop*/) {
    awaits_opponent_ = false;
    return {};
}

std::string Session::answer(const command::About& /*about*/) {
    return "name=\"Zeno\", version=\"" ZENO_VERSION "\", author=\"the Zeno developers\"\n";
}

std::string Session::answer(const command::Malformed& malformed) {
    return error_reply(malformed.cause);
}

std::string Session::answer(const command::Unknown& unknown) {
    return fmt::format("UNKNOWN command {}\n", excerpt(unknown.word));
}

const ManagerBoard& Session::board() const {
    if (!board_) {
        throw std::invalid_argument("there is no board yet: send START first");
    }
    return *board_;
}

void Session::replace_board(ManagerBoard next) {
    board_ = std::move(next);
    awaits_opponent_ = false;
}

void Session::place(ManagerBoard& next, Point point, Player player) const {
    next.place(point, player);
    if (conditions_.is_continuous()) {
        next.kill_five(point, conditions_.rule());
    }
}

Session::Request Session::open_request(ManagerBoard next) {
    if (next.is_full()) {
        throw std::invalid_argument("the board is full");
    }
    Position position = next.position(conditions_.rule());
    Limits limits = conditions_.limits(position);
    // A script may send requests ahead, and then each gets its time in turn.
    limits.start = std::max(context_.read_at, last_move_at_);
    limits.stop = context_.move_now;
    limits.barred_moves = blocked_;
    chooser_.configure(conditions_.applied_to(defaults_));
    follow_game(position);
    if (const BookSource* book = chooser_.style().book.get();
        book != nullptr && !book->fits(position) && !std::exchange(has_refused_book_, true)) {
        warnings_["book"] = "playing without the book: " + book_mismatch(*book, position);
    }
    return {std::move(next), std::move(position), std::move(limits)};
}

std::string Session::close_request(Request request) {
    replace_board(std::move(request.board));
    last_move_at_ = Clock::now();
    conditions_.charge_move(last_move_at_ - request.limits.start);
    return take_messages();
}

void Session::follow_game(const Position& position) {
    const bool is_same_game = last_request_ && last_request_->rule() == position.rule();
    const bool has_gone_back =
        is_same_game && position.stone_count() < last_request_->stone_count();
    const Style& style = chooser_.style();
    if (!is_same_game || (has_gone_back && position.stone_count() <= 1)) {
        notices_.push_back(
            fmt::format("playing {}{}{}", game_name(position.size(), position.rule()),
                        conditions_.is_continuous() ? ", continuous" : "",
                        style.level < top_level ? fmt::format(", at level {}", style.level) : ""));
    }
    chooser_.set_varies(always_varies_ || conditions_.has_human_opponent());
    if (style.varies && (!is_same_game || has_gone_back)) {
        chooser_.set_seed(style.seed + 1);
    }
    last_request_ = position;
}

std::string Session::take_messages() {
    std::string messages;
    for (const std::string& notice : std::exchange(notices_, {})) {
        messages += fmt::format("MESSAGE {}\n", notice);
    }
    for (const auto& [subject, warning] : std::exchange(warnings_, {})) {
        messages += fmt::format("MESSAGE {}\n", warning);
    }
    return messages;
}

std::string Session::close_request(Request request, Point move, const std::string& messages) {
    place(request.board, move, Player::brain);
    const std::string held_back = close_request(std::move(request));
    awaits_opponent_ = true;
    return held_back + messages + point_text(move) + '\n';
}

std::string Session::move_on(ManagerBoard next) {
    Request request = open_request(std::move(next));
    YixinDisplay display{request.position.size(), conditions_.detail()};
    std::chrono::microseconds next_message = first_progress;
    request.limits.progress_interval = YixinDisplay::interval;
    request.limits.on_progress = [&](const Report& report) {
        std::string lines = display.update({report, {report.main_line}});
        if (report.elapsed >= next_message) {
            next_message = 2 * std::chrono::floor<std::chrono::seconds>(report.elapsed);
            lines += take_messages() + progress_message(report);
        }
        if (!lines.empty()) {
            context_.send_now(lines);
        }
    };
    const auto [report, is_from_book] =
        chooser_.choose(request.position, request.board.last_moves(), request.limits);
    const std::string messages =
        fmt::format("{}MESSAGE {}{}\n", display.update({report, {report.main_line}}),
                    summary(report), is_from_book ? " | book" : "");
    return close_request(std::move(request), report.moves.at(0).move, messages);
}

std::string Session::progress_message(const Report& report) const {
    const std::span<const Point> line = shown_part(report.main_line);
    return fmt::format(
        "MESSAGE {} s | chance {:.0f}% | {}\n", report.elapsed / std::chrono::seconds{1},
        100 * win_chance(report.rating),
        conditions_.is_yixin()
            ? move_names(as_yixin_shows({line.begin(), line.end()}, board().size()), " ")
            : points_text(line));
}

std::string Session::summary(Report report) const {
    if (conditions_.is_yixin()) {
        report.main_line = as_yixin_shows(std::move(report.main_line), board().size());
    }
    return report_summary(report);
}

}  // namespace zeno::protocol
