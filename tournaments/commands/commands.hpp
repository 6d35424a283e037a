#pragma once

#include <string>
#include <vector>

#include "tournaments/command.hpp"

namespace zeno::tournaments {

int play_command(const std::vector<std::string>& arguments);
int report_command(const std::vector<std::string>& arguments);
int ratings_command(const std::vector<std::string>& arguments);
int export_command(const std::vector<std::string>& arguments);
int merge_command(const std::vector<std::string>& arguments);
int openings_command(const std::vector<std::string>& arguments);

}  // namespace zeno::tournaments
