#pragma once

#include <string>
#include <vector>

#include "tournaments/command.hpp"

namespace zeno::tournaments {

// A sequential test that passes exits with 0.
constexpr int exit_sprt_failed = 1;
constexpr int exit_sprt_undecided = 3;

int play_command(const std::vector<std::string>& arguments);
int report_command(const std::vector<std::string>& arguments);
int merge_command(const std::vector<std::string>& arguments);
int openings_command(const std::vector<std::string>& arguments);

}  // namespace zeno::tournaments
