#include "protocol/session/manager_board.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "core/game/referee.hpp"

namespace zeno::protocol {
namespace {

constexpr Player other(Player player) {
    return player == Player::brain ? Player::opponent : Player::brain;
}

constexpr Stone stored_as(Player player) {
    return player == Player::brain ? Stone::black : Stone::white;
}

}  // namespace

std::string point_text(Point point) {
    return fmt::format("{},{}", point.x, point.y);
}

std::string points_text(std::span<const Point> points) {
    std::string text;
    for (const Point point : points) {
        text += (text.empty() ? "" : " ") + point_text(point);
    }
    return text;
}

ManagerBoard::ManagerBoard(Size size, std::span<const command::ListedStone> stones, Player mover)
    : ManagerBoard(size) {
    for (const auto& [point, owner] : stones) {
        require_on_board(point);
        if (!stones_.is_free(point)) {
            throw std::invalid_argument(point_text(point) + " is listed twice");
        }
        const Player player = owner == command::Owner::mover ? mover : other(mover);
        stones_.set(point, owner == command::Owner::nobody ? Stone::dead : stored_as(player));
        remember(point);
    }
    const auto count = [&](command::Owner owner) {
        return std::ranges::count(stones, owner, &command::ListedStone::owner);
    };
    const auto lead = count(command::Owner::waiter) - count(command::Owner::mover);
    if (count(command::Owner::nobody) == 0 && lead != 0 && lead != 1) {
        const bool is_mover_black = stones.front().owner == command::Owner::mover;
        is_parity_reversed_ = is_mover_black != is_blacks_turn();
    }
    pass_turn_to(mover);
}

Position ManagerBoard::position(Rule rule) const {
    Position position{size(), rule};
    for (int index = 0; index < size().area(); ++index) {
        const Point point = size().point_at(index);
        const Stone stone = stones_.at(point);
        if (stone == Stone::dead) {
            position.set(point, stone);
        } else if (stone != Stone::none) {
            position.set(point, stone == stored_as(black_) ? Stone::black : Stone::white);
        }
    }
    position.set_side_to_move(is_blacks_turn() ? Side::black : Side::white);
    return position;
}

ManagerBoard ManagerBoard::with_to_move(Player mover) const {
    ManagerBoard turned = *this;
    turned.pass_turn_to(mover);
    for (int index = 0; index < size().area() && turned.black_ != black_; ++index) {
        const Point point = size().point_at(index);
        if (const Stone stone = stones_.at(point); stone == Stone::black || stone == Stone::white) {
            turned.stones_.set(point, stone == Stone::black ? Stone::white : Stone::black);
        }
    }
    return turned;
}

void ManagerBoard::place(Point point, Player player) {
    require_on_board(point);
    if (!stones_.is_free(point)) {
        throw std::invalid_argument(point_text(point) + " is occupied");
    }
    stones_.set(point, stored_as(player));
    remember(point);
    pass_turn_to(other(player));
}

void ManagerBoard::take_back(Point point) {
    require_on_board(point);
    if (stones_.is_free(point)) {
        throw std::invalid_argument(point_text(point) +
                                    " is empty: there is no stone to take back");
    }
    stones_.set(point, Stone::none);
    std::erase(last_moves_, point);
    is_parity_reversed_ = is_parity_reversed_ && !is_empty();
}

void ManagerBoard::kill_five(Point point, Rule rule) {
    for (const Point stone : winning_line(position(rule), point)) {
        stones_.set(stone, Stone::dead);
    }
}

void ManagerBoard::remember(Point point) {
    last_moves_.push_back(point);
    if (last_moves_.size() > 2) {
        last_moves_.erase(last_moves_.begin());
    }
}

void ManagerBoard::require_on_board(Point point) const {
    if (!size().contains(point)) {
        throw std::invalid_argument(fmt::format("{} is off the {}x{} board", point_text(point),
                                                size().width, size().height));
    }
}

void ManagerBoard::pass_turn_to(Player mover) {
    black_ = is_blacks_turn() ? mover : other(mover);
}

bool ManagerBoard::is_blacks_turn() const {
    return (stones_.stone_count() % 2 == 0) != is_parity_reversed_;
}

}  // namespace zeno::protocol
