#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace zeno {

/// A subcommand of zeno-match. `run` gets the arguments after the name and returns the exit code.
struct Command {
    std::string_view name;
    std::string_view summary;
    int (*run)(const std::vector<std::string>& arguments);
};

}  // namespace zeno
