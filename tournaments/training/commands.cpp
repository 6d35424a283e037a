#include "tournaments/training/commands.hpp"

namespace zeno {

std::vector<Command> training_commands() {
    return {};
}

}  // namespace zeno
