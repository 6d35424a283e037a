#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/input/commands.hpp"

namespace zeno::protocol {

/// Turns lines into commands. Bad input becomes one Malformed or Unknown command, even where it
/// spans many lines, because a manager reads exactly one reply.
class CommandParser {
public:
    /// The commands that the line completes: mostly one, none inside a list of stones, and two
    /// when a command breaks into a list.
    [[nodiscard]] std::vector<command::Any> feed(std::string_view line);

private:
    /// A command whose list awaits its DONE.
    struct OpenList {
        command::Any command;
        std::size_t length = 0;
        std::optional<std::string> first_fault;
    };

    void add_to_list(std::string_view line);
    [[nodiscard]] command::Any close_list();

    std::optional<OpenList> open_list_;
    /// Whether the lines up to DONE belong to a command that is not carried out.
    bool is_skipping_list_ = false;
    /// Likewise for the next line, which is a file's name and could be any word.
    bool is_skipping_name_ = false;
};

}  // namespace zeno::protocol
