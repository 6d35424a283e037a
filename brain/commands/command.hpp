#pragma once

#include <string_view>

#include "brain/commands/options.hpp"

namespace zeno::brain {

/// One thing that the program can be asked to do.
struct Command {
    std::string_view name;
    std::string_view summary;
    void (*declare)(Options& options);
    void (*run)(const Options& options);
    /// For the help: the arguments that belong to no option.
    std::string_view operands = {};
    /// Whether it takes the options of `declare_engine_options` too.
    bool searches = true;
};

[[nodiscard]] Command protocol_command();
[[nodiscard]] Command play_command();
[[nodiscard]] Command review_command();
[[nodiscard]] Command analyse_command();
[[nodiscard]] Command solve_command();
[[nodiscard]] Command convert_command();
[[nodiscard]] Command book_command();
[[nodiscard]] Command bench_command();
[[nodiscard]] Command constants_command();
[[nodiscard]] Command demo_command();

}  // namespace zeno::brain
