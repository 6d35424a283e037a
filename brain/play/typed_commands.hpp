#pragma once

#include <string>
#include <string_view>

#include "brain/play/controller.hpp"

namespace zeno::brain {

constexpr std::string_view typed_commands_help =
    R"(h8                place, offer or keep a stone: column and row
undo, redo        take back, and play again; goto N goes to any move
now, resign       make the computer move now; give up
hints on|off      mark the best moves; numbers on|off numbers the stones
level N           from 1, for beginners, to 7
black, white      take that colour; in an opening also swap or stay
count N           name the number of fifth moves
add, offer        add two stones in Swap2; offer ten moves in Taraguchi-10
mode M            computer, people, watch or analysis
new [SIZE] [RULE] [OPENING RULE]
save FILE, load FILE, quit
)";

/// Carries out a move or a command other than `quit`, and returns the message for the player,
/// which may be a refusal. After a question the line is the answer. Keys in the full screen stand
/// for these commands.
[[nodiscard]] std::string run_typed_line(Controller& controller, std::string_view line);

[[nodiscard]] bool means_quit(std::string_view line);
[[nodiscard]] bool looks_like_move(std::string_view line);

}  // namespace zeno::brain
