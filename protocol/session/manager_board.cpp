#include "protocol/session/manager_board.hpp"

#include <fmt/format.h>

#include <stdexcept>

namespace zeno {
namespace {

constexpr Seat other(Seat seat) {
    return seat == Seat::brain ? Seat::opponent : Seat::brain;
}

constexpr Stone stored_as(Seat seat) {
    return seat == Seat::brain ? Stone::black : Stone::white;
}

}  // namespace

std::string point_text(Point point) {
    return fmt::format("{},{}", point.x, point.y);
}

ManagerBoard::ManagerBoard(Size size, std::span<const command::ListedStone> stones, Seat mover)
    : ManagerBoard(size) {
    for (const auto& [point, owner] : stones) {
        require_on_board(point);
        if (!stones_.is_free(point)) {
            throw std::invalid_argument(point_text(point) + " is listed twice");
        }
        const Seat seat = owner == command::Owner::mover ? mover : other(mover);
        stones_.set(point, owner == command::Owner::nobody ? Stone::dead : stored_as(seat));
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
    position.set_side_to_move(position.stone_count() % 2 == 0 ? Side::black : Side::white);
    return position;
}

void ManagerBoard::place(Point point, Seat seat) {
    require_on_board(point);
    if (!stones_.is_free(point)) {
        throw std::invalid_argument(point_text(point) + " is occupied");
    }
    stones_.set(point, stored_as(seat));
    pass_turn_to(other(seat));
}

void ManagerBoard::take_back(Point point) {
    require_on_board(point);
    if (stones_.is_free(point)) {
        throw std::invalid_argument(point_text(point) +
                                    " is empty: there is no stone to take back");
    }
    stones_.set(point, Stone::none);
}

void ManagerBoard::require_on_board(Point point) const {
    if (!size().contains(point)) {
        throw std::invalid_argument(fmt::format("{} is off the {}x{} board", point_text(point),
                                                size().width, size().height));
    }
}

void ManagerBoard::pass_turn_to(Seat mover) {
    black_ = stones_.stone_count() % 2 == 0 ? mover : other(mover);
}

}  // namespace zeno
