#pragma once

#include <string_view>

#include "brain/commands/options.hpp"

namespace zeno::brain {

/// One thing that the program can be asked to do.
struct Command {
    std::string_view name;
    std::string_view summary;
    /// Adds its own options to those of the engine, which every command takes.
    void (*declare)(Options& options);
    void (*run)(const Values& values);
    /// The name under which `run` finds the one argument that is no option, if it needs one.
    std::string_view operand = {};
};

[[nodiscard]] Command protocol_command();
[[nodiscard]] Command play_command();
[[nodiscard]] Command review_command();
[[nodiscard]] Command analyse_command();
[[nodiscard]] Command bench_command();
[[nodiscard]] Command demo_command();

}  // namespace zeno::brain
