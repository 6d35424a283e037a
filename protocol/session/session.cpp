#include "protocol/session/session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "core/game/referee.hpp"
#include "protocol/text/fields.hpp"
#include "protocol/text/report_text.hpp"

namespace zeno {
namespace {

constexpr const char* ok_reply = "OK\n";

std::string error_reply(std::string_view cause) {
    return fmt::format("ERROR {}\n", cause);
}

}  // namespace

Session::Session(Settings defaults) : defaults_(std::move(defaults)), engine_(defaults_) {}

std::string Session::execute(const command::Any& command, const Delivery& delivery) {
    delivery_ = delivery;
    try {
        return std::visit([&](const auto& known) { return this->answer(known); }, command);
    } catch (const std::exception& error) {
        return error_reply(error.what());
    }
}

Position Session::position() const {
    return board().position(conditions_.rule());
}

std::string Session::answer(const command::Start& start) {
    board_.emplace(start.size);
    conditions_.set_yixin(start.is_yixin);
    if (!start.is_yixin) {
        conditions_.begin_game();
        engine_.clear();
    }
    return ok_reply;
}

std::string Session::answer(const command::Restart& /*restart*/) {
    board_ = ManagerBoard{board().size()};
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
    next.place(turn.point, Seat::opponent);
    return move_on(std::move(next));
}

std::string Session::answer(const command::TakeBack& take_back) {
    ManagerBoard next = board();
    next.take_back(take_back.point);
    board_ = std::move(next);
    return ok_reply;
}

std::string Session::answer(const command::Play& play) {
    ManagerBoard next = board();
    next.place(play.point, Seat::brain);
    board_ = std::move(next);
    return point_text(play.point) + '\n';
}

std::string Session::answer(const command::Board& listed) {
    ManagerBoard next{board().size(), listed.stones,
                      listed.asks_for_move ? Seat::brain : Seat::opponent};
    if (!conditions_.is_continuous() && std::ranges::count(listed.stones, command::Owner::nobody,
                                                           &command::ListedStone::owner) > 0) {
        throw std::invalid_argument("field 3, a dead stone, is for continuous games only");
    }
    if (listed.asks_for_move) {
        return move_on(std::move(next));
    }
    board_ = std::move(next);
    return {};
}

std::string Session::answer(const command::Info& info) {
    conditions_.set(info);
    return {};
}

std::string Session::answer(const command::BadInfo& bad) {
    complaints_[bad.key] = bad.cause;
    return {};
}

std::string Session::answer(const command::ShowForbidden& /*show*/) const {
    std::string reply = "FORBID ";
    for (const Point point : forbidden_points(position())) {
        reply += fmt::format("{:02}{:02}", point.x, point.y);
    }
    return reply + ".\n";
}

std::string Session::answer(const command::About& /*about*/) {
    return "name=\"Zeno\", version=\"" ZENO_VERSION "\"\n";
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

std::string Session::move_on(ManagerBoard next) {
    if (next.is_full()) {
        throw std::invalid_argument("the board is full");
    }
    const Position position = next.position(conditions_.rule());
    Limits limits = conditions_.limits(position);
    // A script may send requests ahead, and then each gets its time in turn.
    limits.start = std::max(delivery_.read_at, last_move_at_);
    limits.stop = delivery_.move_now;

    engine_.configure(conditions_.applied_to(defaults_));
    engine_.set_position(position);
    const Report report = engine_.think(limits);
    const Point move = report.moves.at(0).move;
    next.place(move, Seat::brain);
    board_ = std::move(next);
    last_move_at_ = Clock::now();
    conditions_.charge_move(last_move_at_ - limits.start);

    std::string reply;
    for (const auto& [key, cause] : std::exchange(complaints_, {})) {
        reply += fmt::format("MESSAGE ignored an INFO line: {}\n", cause);
    }
    return reply + fmt::format("MESSAGE {}\n{}\n", report_summary(report), point_text(move));
}

}  // namespace zeno
