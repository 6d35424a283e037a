#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/game/game.hpp"

namespace zeno::brain {

/// What is to be done next. All stages but the first belong to the Swap2 opening.
enum class Stage : std::uint8_t { playing, first_stones, first_choice, more_stones, last_choice };

/// The moves of one game, with those that were taken back. A call that does not fit the game
/// throws std::invalid_argument with a message for the player, and changes nothing.
class GameHistory {
public:
    GameHistory(Size size, Rule rule, bool opens_by_swap2 = false);

    [[nodiscard]] const Position& position() const { return game_.position(); }
    [[nodiscard]] std::span<const Point> moves() const { return game_.moves(); }
    [[nodiscard]] std::span<const Point> last_moves() const;
    [[nodiscard]] Stage stage() const { return stage_; }
    [[nodiscard]] bool awaits_choice() const;
    /// Whose turn it is. Until Swap2 has settled the colours, its opener counts as Black.
    [[nodiscard]] Side actor() const;

    [[nodiscard]] bool is_over() const { return game_.is_over(); }
    [[nodiscard]] std::optional<Side> winner() const { return game_.winner(); }
    /// The winning line; empty if there is none, as after a foul.
    [[nodiscard]] std::vector<Point> five() const;

    /// A foul is played, and loses.
    void play(Point point);
    /// These return whether there was such a move. A Swap2 choice cannot be taken back.
    bool undo();
    bool redo();

    void settle_colours();
    void add_two_stones();

private:
    Game game_;
    std::vector<Point> line_;
    std::size_t fixed_ = 0;  ///< The moves that cannot be taken back.
    Stage stage_;
};

/// The game after the moves. A refusal names the move.
[[nodiscard]] GameHistory game_after(Size size, Rule rule, std::span<const Point> moves);

}  // namespace zeno::brain
