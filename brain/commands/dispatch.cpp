#include "brain/commands/dispatch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iostream>
#include <span>
#include <stdexcept>

#include "brain/commands/command.hpp"
#include "protocol/text/fields.hpp"

namespace zeno::brain {
namespace {

std::string usage_of(const Command& chosen, std::span<const Command> commands) {
    if (!chosen.name.empty()) {
        return fmt::format("Usage: pbrain-zeno {}{}{} [OPTIONS]\n\n{}.", chosen.name,
                           chosen.operands.empty() ? "" : " ", chosen.operands, chosen.summary);
    }
    std::string text =
        "Zeno, a gomoku and renju engine.\n\n"
        "Usage: pbrain-zeno [COMMAND] [OPTIONS]\n\nCommands:\n";
    for (const Command& command : commands) {
        text += fmt::format("  {:<11}{}\n", command.name.empty() ? "(none)" : command.name,
                            command.summary);
    }
    return text + "\n`pbrain-zeno COMMAND --help` lists a command's own options.";
}

}  // namespace

void dispatch(std::vector<std::string> arguments) {
    const std::array commands{protocol_command(), play_command(),  review_command(),
                              analyse_command(),  solve_command(), book_command(),
                              convert_command(),  bench_command(), constants_command(),
                              demo_command()};
    std::string name;
    if (!arguments.empty() && !arguments.front().starts_with('-')) {
        name = arguments.front();
        arguments.erase(arguments.begin());
    }
    const auto* command = std::ranges::find(commands, name, &Command::name);
    if (command == commands.end()) {
        throw std::invalid_argument("unknown command " + protocol::excerpt(name) + "; try --help");
    }

    Options options{usage_of(*command, commands)};
    command->declare(options);
    if (command->searches) {
        declare_engine_options(options);
    }
    if (!options.flag("version", "show the version").parse(arguments)) {
        return;
    }
    if (options.given("version")) {
        std::cout << "Zeno " ZENO_VERSION "\n";
    } else {
        command->run(options);
    }
}

}  // namespace zeno::brain
