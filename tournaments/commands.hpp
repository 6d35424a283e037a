#pragma once

#include <string>
#include <vector>

namespace zeno::tournaments {

constexpr int exit_error = 2;
constexpr int exit_interrupted = 130;

// Each gets the arguments after its name and returns the exit code. What it throws is printed as an
// error, and ends the program with `exit_error`.
int play_command(const std::vector<std::string>& arguments);
int report_command(const std::vector<std::string>& arguments);
int ratings_command(const std::vector<std::string>& arguments);
int export_command(const std::vector<std::string>& arguments);
int merge_command(const std::vector<std::string>& arguments);
int openings_command(const std::vector<std::string>& arguments);
int duel_command(const std::vector<std::string>& arguments);
int tune_command(const std::vector<std::string>& arguments);
int selfplay_command(const std::vector<std::string>& arguments);
int samples_command(const std::vector<std::string>& arguments);
int threats_command(const std::vector<std::string>& arguments);

}  // namespace zeno::tournaments
