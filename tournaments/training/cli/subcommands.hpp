#pragma once

#include <string>
#include <vector>

namespace zeno::tournaments {

int run_duel(const std::vector<std::string>& arguments);
int run_tune(const std::vector<std::string>& arguments);
int run_selfplay(const std::vector<std::string>& arguments);
int run_samples(const std::vector<std::string>& arguments);

}  // namespace zeno::tournaments
