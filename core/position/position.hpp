#pragma once

#include <vector>

#include "core/position/types.hpp"

namespace zeno {

/// Stones on a board, a rule and the side to move. It has no history, and stones need not
/// alternate. A call that throws leaves it as it was.
class Position {
public:
    /// An empty board with Black to move. Throws std::invalid_argument for an unsupported size.
    Position(Size size, Rule rule);

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] Rule rule() const { return rule_; }
    [[nodiscard]] Side side_to_move() const { return side_to_move_; }
    [[nodiscard]] int stone_count() const { return stone_count_; }
    [[nodiscard]] bool is_full() const { return stone_count_ == size_.area(); }

    /// Throws std::invalid_argument for a point off the board.
    [[nodiscard]] Stone at(Point point) const;
    /// Whether the point is on the board and has no stone.
    [[nodiscard]] bool is_free(Point point) const;

    /// Places a stone of the side to move and passes the turn. Throws std::invalid_argument
    /// unless the point is free. Fouls and fives are for `judge_move` to find.
    void play(Point point);
    /// Overwrites a point and keeps the turn. Throws std::invalid_argument if it is off the board.
    void set(Point point, Stone stone);
    void set_side_to_move(Side side) { side_to_move_ = side; }

    friend bool operator==(const Position&, const Position&) = default;

private:
    Size size_;
    Rule rule_;
    Side side_to_move_ = Side::black;
    int stone_count_ = 0;
    std::vector<Stone> stones_;
};

}  // namespace zeno
