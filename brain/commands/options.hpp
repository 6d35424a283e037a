#pragma once

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/value_semantic.hpp>
#include <boost/program_options/variables_map.hpp>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/player/chooser.hpp"

namespace zeno::brain {

using Options = boost::program_options::options_description;
using Values = boost::program_options::variables_map;

constexpr unsigned help_width = 100;

/// Every value is read as text: Boost would turn -1 into a huge unsigned number without a word.
[[nodiscard]] boost::program_options::typed_value<std::string>* text_value(const char* name);

void declare_common_options(Options& options);
/// `--size` and `--rule`.
void declare_game_options(Options& options);
/// `--level`, `--seed` and `--book`.
void declare_style_options(Options& options, int default_level);
/// If `operand` is not empty, one argument that is no option is stored under that name.
[[nodiscard]] Values parse_options(const std::vector<std::string>& arguments,
                                   const Options& options, const std::string& operand);

[[nodiscard]] std::optional<std::string> text_option(const Values& values, const std::string& name);
[[nodiscard]] std::optional<std::int64_t> integer_option(const Values& values,
                                                         const std::string& name, std::int64_t min,
                                                         std::int64_t max);
/// The value of `--nodes`.
[[nodiscard]] std::optional<std::uint64_t> position_limit(const Values& values);
/// The engine's settings as the common options give them.
[[nodiscard]] Settings engine_settings(const Values& values);
/// A limit by `--nodes`, by `--time-ms`, or by `default_time` if neither is given.
[[nodiscard]] Limits analysis_limits(const Values& values, std::chrono::milliseconds default_time);
/// Without `--seed`, each run gets another.
[[nodiscard]] Style playing_style(const Values& values);

}  // namespace zeno::brain
