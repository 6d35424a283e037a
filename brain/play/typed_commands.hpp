#pragma once

#include <string>
#include <string_view>

#include "brain/play/controller.hpp"

namespace zeno::brain {

constexpr std::string_view typed_commands_help =
    R"(h8                place a stone: column and row
undo, redo        take back, and play again
now               make the computer move now
hints on|off      mark the best moves on the board
level N           from 1, for beginners, to 7
black, white      take that colour against the computer, or in Swap2
add               in Swap2, add two stones and let the opener choose
mode M            computer, people, watch or analysis
new [SIZE] [RULE] [swap2]
save FILE, load FILE
quit
)";

/// Carries out a move or a command other than `quit`, and returns the message for the player,
/// which may be a refusal. Keys in the full screen stand for these commands.
[[nodiscard]] std::string run_typed_line(Controller& controller, std::string_view line);

[[nodiscard]] bool means_quit(std::string_view line);
[[nodiscard]] bool looks_like_move(std::string_view line);

}  // namespace zeno::brain
