#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

#include "protocol/input/opening_steps.hpp"
#include "protocol/session/session.hpp"

namespace zeno::protocol {
namespace {

/// Stones in playing order, with `mover` to move after them.
ManagerBoard board_after(Size size, std::span<const Point> stones, Player mover) {
    ManagerBoard board{size};
    for (std::size_t i = 0; i < stones.size(); ++i) {
        board.place(stones[i], i % 2 == 0 ? Player::brain : Player::opponent);
    }
    return board.with_to_move(mover);
}

/// Swap2's requests name no step: the number of stones tells it.
Opening swap2_after(Size size, Rule rule, std::span<const Point> stones) {
    const OpeningRule& swap2 = *find_opening_rule("swap2");
    const auto step = std::ranges::find(swap2.steps, std::ssize(stones), &OpeningStep::stones);
    return {swap2, size, rule, static_cast<int>(step - swap2.steps.begin()), stones, 0};
}

/// The stones in an order in which they could have been played.
std::vector<Point> alternating_stones(const Position& position) {
    std::vector<Point> stones(position.stone_count());
    std::array<std::size_t, 2> places{0, 1};
    for (int index = 0; index < position.size().area(); ++index) {
        const Point point = position.size().point_at(index);
        if (position.is_free(point)) {
            continue;
        }
        std::size_t& place = places.at(position.at(point) == Stone::black ? 0 : 1);
        if (place >= stones.size()) {
            throw std::invalid_argument("the stones cannot come from alternating play");
        }
        stones[std::exchange(place, place + 2)] = point;
    }
    return stones;
}

}  // namespace

OpeningChoice Session::open(Request& request, const Opening& opening) {
    OpeningChoice choice = chooser_.open(opening, request.limits);
    request.board = board_after(board().size(), choice.opening.stones(), Player::opponent);
    return choice;
}

std::string Session::answer(const command::RuleStep& step) {
    const Size size = board().size();
    // This names a point that is taken or off the board.
    static_cast<void>(board_after(size, step.stones, Player::brain));
    const Opening opening{*step.rule, size, conditions_.rule(), step.step, step.stones, step.count};
    Request request = open_request(board_after(size, opening.stones(), Player::brain));
    const OpeningChoice choice = open(request, opening);
    return close_request(std::move(request)) + step_reply(opening, choice.opening);
}

std::string Session::answer(const command::Swap2Board& listed) {
    const std::size_t count = listed.stones.size();
    if (count != 0 && count != swap2_first_stones && count != swap2_all_stones) {
        throw std::invalid_argument(
            fmt::format("SWAP2BOARD takes 0, 3 or 5 stones, not {}", count));
    }
    const Size size = board().size();
    Request request = open_request(board_after(size, listed.stones, Player::brain));
    const Opening opening = swap2_after(size, conditions_.rule(), listed.stones);
    const auto [after, rating] = open(request, opening);
    const std::string message =
        fmt::format("MESSAGE rating {:+} for {}\n", count == 0 ? rating : -rating,
                    count == 0 ? "Black" : "White");
    const bool keeps_colour = after.openers_colour() == opening.openers_colour();
    if (after.is_done() && keeps_colour == (opening.actor() == Side::white)) {
        // Taking White is said by White's move.
        request.board = board_after(size, listed.stones, Player::brain);
        const Choice choice = chooser_.choose(request.position, {}, request.limits);
        return close_request(std::move(request), choice.report.moves.at(0).move, message);
    }
    return fmt::format(
        "{}{}{}\n", close_request(std::move(request)), message,
        after.is_done() ? "SWAP" : points_text(std::span{after.stones()}.subspan(count)));
}

std::string Session::answer(const command::Swap2Step& step) {
    const ManagerBoard given =
        step.stones == 0 ? ManagerBoard{board().size()} : board().with_to_move(Player::brain);
    const Position position = given.position(conditions_.rule());
    if (position.stone_count() != step.stones) {
        throw std::invalid_argument(fmt::format("this step needs {} stones", step.stones));
    }
    const Opening opening =
        swap2_after(position.size(), position.rule(), alternating_stones(position));
    Request request = open_request(given);
    const Opening after = open(request, opening).opening;
    std::string reply = close_request(std::move(request));
    if (after.is_done()) {
        // YES takes Black. After NO, Yixin-Board asks for White's move.
        const bool keeps_colour = after.openers_colour() == opening.openers_colour();
        return reply + fmt::format("MESSAGE SWAP2 SWAP{} {}\n",
                                   step.stones == swap2_first_stones ? 1 : 2,
                                   keeps_colour == (opening.actor() == Side::black) ? "YES" : "NO");
    }
    for (std::size_t i = step.stones; i < after.stones().size(); ++i) {
        reply += fmt::format("MESSAGE SWAP2 MOVE{} {} {}\n", i + 1, after.stones()[i].x,
                             after.stones()[i].y);
    }
    return reply;
}

}  // namespace zeno::protocol
