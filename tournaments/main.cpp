#include <algorithm>
#include <iomanip>
#include <iostream>
#include <iterator>

#include "protocol/support/startup.hpp"
#include "protocol/text/fields.hpp"
#include "tournaments/commands/commands.hpp"
#include "tournaments/training/commands.hpp"

namespace zeno::tournaments {
namespace {

std::vector<Command> all_commands() {
    std::vector<Command> commands{
        {"play", "Play a match, a tournament or a sequential test", play_command},
        {"report", "Summarise a match, as text or as a web page", report_command},
        {"ratings", "Rate the engines of many matches on one scale", ratings_command},
        {"export", "Write games as SGF, PGN or JSON Lines", export_command},
        {"merge", "Join the folders of a sharded match", merge_command},
        {"openings", "Generate balanced openings", openings_command},
    };
    std::ranges::copy(training_commands(), std::back_inserter(commands));
    return commands;
}

void print_usage(std::ostream& out, const std::vector<Command>& commands) {
    out << "Usage: zeno-match COMMAND [OPTIONS]\n\nCommands:\n";
    for (const Command& command : commands) {
        out << "  " << std::left << std::setw(11) << command.name << command.summary << '\n';
    }
    out << "\n`zeno-match COMMAND --help` lists a command's options.\n";
}

int run(const std::vector<std::string>& arguments) {
    const std::vector<Command> commands = all_commands();
    if (arguments.empty()) {
        print_usage(std::cerr, commands);
        return exit_error;
    }
    const std::string& name = arguments.front();
    if (name == "--help" || name == "-h" || name == "help") {
        print_usage(std::cout, commands);
        return 0;
    }
    if (name == "--version") {
        std::cout << "zeno-match " ZENO_VERSION "\n";
        return 0;
    }
    const auto command = std::ranges::find(commands, name, &Command::name);
    if (command == commands.end()) {
        std::cerr << "zeno-match: unknown command " << protocol::excerpt(name) << "\n\n";
        print_usage(std::cerr, commands);
        return exit_error;
    }
    return command->run({arguments.begin() + 1, arguments.end()});
}

}  // namespace
}  // namespace zeno::tournaments

int main(int argc, char** argv) {
    return zeno::protocol::run_program("zeno-match", argc, argv, zeno::tournaments::run);
}
