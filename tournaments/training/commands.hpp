#pragma once

#include <vector>

#include "tournaments/command.hpp"

namespace zeno::tournaments {

/// The subcommands that play Zeno against itself in-process, and that feed the trainer.
[[nodiscard]] std::vector<Command> training_commands();

}  // namespace zeno::tournaments
