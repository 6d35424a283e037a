#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace zeno::tournaments {

/// A subcommand of zeno-match. `run` gets the arguments after the name and returns the exit code.
/// What it throws is printed as an error, and ends the program with `exit_error`.
struct Command {
    std::string_view name;
    std::string_view summary;
    int (*run)(const std::vector<std::string>& arguments);
};

constexpr int exit_error = 2;
constexpr int exit_interrupted = 130;

}  // namespace zeno::tournaments
