#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/position/position.hpp"
#include "protocol/input/commands.hpp"

namespace zeno::protocol {

enum class Player : std::uint8_t { brain, opponent };

/// `x,y`, as the protocol writes a point.
[[nodiscard]] std::string point_text(Point point);
/// Several, split by spaces.
[[nodiscard]] std::string points_text(std::span<const Point> points);

/// The board as the protocol sees it: a stone is the brain's or the opponent's, and has a colour
/// only by inference, since whoever moves after an even number of stones is Black. In a diagram, a
/// list whose counts cannot come from alternating play, the first stone is Black's instead.
///
/// A call that does not fit the board throws std::invalid_argument with the cause and changes
/// nothing.
class ManagerBoard {
public:
    explicit ManagerBoard(Size size) : stones_(size, Rule::freestyle) {}
    ManagerBoard(Size size, std::span<const command::ListedStone> stones, Player mover);

    [[nodiscard]] Size size() const { return stones_.size(); }
    [[nodiscard]] bool is_empty() const { return stones_.stone_count() == 0; }
    [[nodiscard]] bool is_full() const { return stones_.is_full(); }
    /// The rule comes last, because a manager may name it after the stones.
    [[nodiscard]] Position position(Rule rule) const;

    /// The two stones that came last, as far as the manager has told.
    [[nodiscard]] std::span<const Point> last_moves() const { return last_moves_; }
    /// The same position, with the players changing colours if it is the other's turn.
    [[nodiscard]] ManagerBoard with_to_move(Player mover) const;
    void require_on_board(Point point) const;

    /// The other player is then to move, whoever was before.
    void place(Point point, Player player);
    void take_back(Point point);
    /// For a continuous game: if the stone is in a winning line, that line becomes dead stones.
    void kill_five(Point point, Rule rule);

private:
    void remember(Point point);
    void pass_turn_to(Player mover);
    [[nodiscard]] bool is_blacks_turn() const;

    /// With the brain's stones stored as black ones, whatever their colour.
    Position stones_;
    Player black_ = Player::brain;
    bool is_parity_reversed_ = false;  ///< In a diagram, Black may move after an odd number.
    std::vector<Point> last_moves_;
};

}  // namespace zeno::protocol
