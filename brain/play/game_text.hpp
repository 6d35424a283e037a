#pragma once

#include <string>

#include "brain/play/game_history.hpp"

// A game in words, for any display.
namespace zeno::brain {

/// What the actor has done from one state of the opening to a later one, such as "takes Black".
[[nodiscard]] std::string opening_action_text(const Opening& before, const Opening& after,
                                              protocol::Notation notation);

/// What is to be done next, or how the game ended.
[[nodiscard]] std::string task_text(const GameHistory& game);

/// Numbered moves, two to a row, with a mark after the last one that is on the board. It has the
/// `most_rows` around that one.
[[nodiscard]] std::string move_list_text(const GameHistory& game, std::size_t most_rows);

}  // namespace zeno::brain
