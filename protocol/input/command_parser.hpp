#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/input/commands.hpp"

namespace zeno {

/// Turns lines into commands. Bad input becomes one Malformed or Unknown command, even where it
/// spans many lines, because a manager reads exactly one reply.
class CommandParser {
public:
    /// The commands that the line completes: mostly one, none inside a list of stones, and two
    /// when a command breaks into a list.
    [[nodiscard]] std::vector<command::Any> feed(std::string_view line);

private:
    /// A BOARD or YXBOARD that awaits its DONE.
    struct OpenBoard {
        command::Board board;
        std::optional<std::string> first_fault;
    };

    void add_to_board(std::string_view line);
    [[nodiscard]] command::Any close_board();

    std::optional<OpenBoard> open_board_;
    /// Whether the lines up to DONE belong to a command that was answered with UNKNOWN.
    bool is_skipping_list_ = false;
};

}  // namespace zeno
