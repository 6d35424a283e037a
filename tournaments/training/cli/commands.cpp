#include "tournaments/training/commands.hpp"

#include "tournaments/training/cli/subcommands.hpp"

namespace zeno::tournaments {

std::vector<Command> training_commands() {
    return {
        {"duel", "Play two settings of Zeno against each other, in-process", run_duel},
        {"tune", "Tune the builder's constants by games", run_tune},
        {"selfplay", "Record games of Zeno against itself", run_selfplay},
        {"samples", "Turn recorded games into samples for the trainer", run_samples},
    };
}

}  // namespace zeno::tournaments
