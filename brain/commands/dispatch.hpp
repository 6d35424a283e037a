#pragma once

#include <string>
#include <vector>

namespace zeno::brain {

/// Runs the command that the arguments name, or with none speaks the protocol. Throws an
/// exception with the cause if they are refused.
void dispatch(std::vector<std::string> arguments);

}  // namespace zeno::brain
