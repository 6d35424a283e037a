#pragma once

#include <chrono>

#include "core/player/chooser.hpp"
#include "protocol/support/options.hpp"

namespace zeno::brain {

using protocol::Options;

void declare_engine_options(Options& options);
[[nodiscard]] Settings engine_settings(const Options& options);

/// `--level`, `--seed` and `--book`.
void declare_style_options(Options& options, int default_level);
/// Without `--seed`, each run gets another.
[[nodiscard]] Style playing_style(const Options& options);

/// A limit by `--nodes`, by `--time-ms`, or by `default_time` if neither is given.
[[nodiscard]] Limits analysis_limits(const Options& options,
                                     std::chrono::milliseconds default_time);

}  // namespace zeno::brain
