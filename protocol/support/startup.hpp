#pragma once

#include <string>
#include <vector>

namespace zeno::protocol {

/// Call first in `main`. Makes the standard streams carry UTF-8 bytes as they are on every
/// system, and returns the arguments after the program's name, in UTF-8 too.
[[nodiscard]] std::vector<std::string> start_program(int argc, char** argv);

}  // namespace zeno::protocol
