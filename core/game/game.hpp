#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/position/position.hpp"

namespace zeno {

enum class Ending : std::uint8_t { five, foul, draw };

enum class DrawRule : std::uint8_t {
    full_board,  ///< For people and for analysis, as composed problems need.
    gomocup,     ///< For matches: renju is drawn with 25 points left, at 200 stones on 15x15.
};

[[nodiscard]] int stones_for_a_draw(Size size, Rule rule, DrawRule draws = DrawRule::gomocup);

/// Moves from a starting position, and the one place that decides when a game has ended.
class Game {
public:
    /// A start with a five on the board is over already.
    explicit Game(Position start, DrawRule draws = DrawRule::full_board);

    [[nodiscard]] const Position& position() const { return position_; }
    /// The stones played since the start.
    [[nodiscard]] std::span<const Point> moves() const { return moves_; }
    [[nodiscard]] std::optional<Ending> ending() const;
    [[nodiscard]] bool is_over() const { return ending().has_value(); }
    [[nodiscard]] std::optional<Side> winner() const { return winner_; }

    /// A foul is played, and loses. Throws std::invalid_argument, and changes nothing, if the game
    /// is over or the point is not free.
    void play(Point point);
    /// Gives the turn away. Throws likewise if the game is over.
    void pass();
    /// Takes back the last stone, and any pass after it. Returns whether there was one.
    bool undo();

private:
    void require_open() const;

    Position position_;
    int stones_for_a_draw_;
    std::vector<Point> moves_;
    std::optional<Side> winner_;
    bool is_lost_by_foul_ = false;
};

}  // namespace zeno
