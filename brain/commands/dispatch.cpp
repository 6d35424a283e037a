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

void print_overview(std::span<const Command> commands) {
    std::cout << "Zeno, a gomoku and renju engine.\n\n"
                 "Usage: pbrain-zeno [COMMAND] [OPTIONS]\n\nCommands:\n";
    for (const Command& command : commands) {
        std::cout << fmt::format("  {:<10}{}\n", command.name.empty() ? "(none)" : command.name,
                                 command.summary);
    }
    std::cout << "\n`pbrain-zeno COMMAND --help` lists a command's own options.\n";
}

}  // namespace

void dispatch(std::vector<std::string> arguments) {
    const std::array commands{protocol_command(), play_command(),  review_command(),
                              analyse_command(),  bench_command(), demo_command()};
    std::string name;
    if (!arguments.empty() && !arguments.front().starts_with('-')) {
        name = arguments.front();
        arguments.erase(arguments.begin());
    }
    const auto* command = std::ranges::find(commands, name, &Command::name);
    if (command == commands.end()) {
        throw std::invalid_argument("unknown command " + protocol::excerpt(name) + "; try --help");
    }

    Options options{"Options", help_width};
    command->declare(options);
    declare_common_options(options);
    const Values values = parse_options(arguments, options, std::string{command->operand});
    if (values.contains("version")) {
        std::cout << "Zeno " ZENO_VERSION "\n";
    } else if (!values.contains("help")) {
        command->run(values);
    } else if (name.empty()) {
        print_overview(commands);
        std::cout << '\n' << options;
    } else {
        std::cout << fmt::format("Usage: pbrain-zeno {}{}{} [OPTIONS]\n\n{}.\n\n", name,
                                 command->operand.empty() ? "" : " ", command->operand,
                                 command->summary)
                  << options;
    }
}

}  // namespace zeno::brain
