#include "core/position/position.hpp"

#include <stdexcept>

namespace zeno {

Position::Position(Size size, Rule rule) : size_(size), rule_(rule) {
    if (!size.is_supported()) {
        throw std::invalid_argument("each side of the board must be from 5 to 32");
    }
    stones_.resize(size.area());
}

Stone Position::at(Point point) const {
    if (!size_.contains(point)) {
        throw std::invalid_argument("the point is off the board");
    }
    return stones_[size_.index_of(point)];
}

bool Position::is_free(Point point) const {
    return size_.contains(point) && at(point) == Stone::none;
}

void Position::play(Point point) {
    if (at(point) != Stone::none) {
        throw std::invalid_argument("the point is occupied");
    }
    set(point, stone_of(side_to_move_));
    side_to_move_ = opponent(side_to_move_);
}

void Position::set(Point point, Stone stone) {
    stone_count_ += (stone != Stone::none ? 1 : 0) - (at(point) != Stone::none ? 1 : 0);
    stones_[size_.index_of(point)] = stone;
}

}  // namespace zeno
