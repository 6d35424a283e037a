#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace zeno::protocol {

/// All that a `main` does. It makes the standard streams carry UTF-8 bytes as they are on every
/// system, and gives `run` the arguments after the program's name, in UTF-8 too.
///
/// Returns `run`'s exit code. An exception, or standard output that could not be written, becomes
/// "name: cause" on standard error and exit code 2.
[[nodiscard]] int run_program(std::string_view name, int argc, char** argv,
                              int (*run)(const std::vector<std::string>& arguments));

}  // namespace zeno::protocol
