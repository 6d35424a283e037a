#include <algorithm>
#include <array>
#include <iomanip>
#include <iostream>

#include "protocol/support/startup.hpp"
#include "protocol/text/fields.hpp"
#include "tournaments/commands.hpp"

namespace zeno::tournaments {
namespace {

struct Command {
    std::string_view name;
    std::string_view summary;
    int (*run)(const std::vector<std::string>& arguments);
};

constexpr auto commands = std::to_array<Command>({
    {"play", "Play a match, a tournament or a sequential test", play_command},
    {"report", "Summarise a match, as text or as a web page", report_command},
    {"ratings", "Rate the engines of many matches on one scale", ratings_command},
    {"export", "Write games as SGF, PGN or JSON Lines", export_command},
    {"merge", "Join the folders of a sharded match", merge_command},
    {"openings", "Generate balanced openings", openings_command},
    {"duel", "Play two settings of Zeno against each other, in-process", duel_command},
    {"tune", "Tune the builder's constants by games", tune_command},
    {"selfplay", "Record games of Zeno against itself", selfplay_command},
    {"samples", "Turn recorded games into samples for the trainer", samples_command},
    {"threats", "Turn recorded games into samples for the threat network", threats_command},
});

void print_usage(std::ostream& out) {
    out << "Usage: zeno-match COMMAND [OPTIONS]\n\nCommands:\n";
    for (const Command& command : commands) {
        out << "  " << std::left << std::setw(11) << command.name << command.summary << '\n';
    }
    out << "\n`zeno-match COMMAND --help` lists a command's options.\n";
}

int run(const std::vector<std::string>& arguments) {
    if (arguments.empty()) {
        print_usage(std::cerr);
        return exit_error;
    }
    const std::string& name = arguments.front();
    if (name == "--help" || name == "-h" || name == "help") {
        print_usage(std::cout);
        return 0;
    }
    if (name == "--version") {
        std::cout << "zeno-match " ZENO_VERSION "\n";
        return 0;
    }
    const auto command = std::ranges::find(commands, name, &Command::name);
    if (command == commands.end()) {
        std::cerr << "zeno-match: unknown command " << protocol::excerpt(name) << "\n\n";
        print_usage(std::cerr);
        return exit_error;
    }
    return command->run({arguments.begin() + 1, arguments.end()});
}

}  // namespace
}  // namespace zeno::tournaments

int main(int argc, char** argv) {
    return zeno::protocol::run_program("zeno-match", argc, argv, zeno::tournaments::run);
}
