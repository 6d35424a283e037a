#pragma once

#include <cstdint>
#include <string>

#include "tournaments/commands/options.hpp"
#include "tournaments/training/play/game.hpp"
#include "tournaments/training/play/starts.hpp"

namespace zeno {

// The options that the commands with in-process games share.

constexpr std::int64_t max_training_games = 1'000'000'000;

/// Leagues, seed, limits, memory, concurrency and one engine's settings.
void declare_play_options(Options& options);
/// `--openings`, for the commands that play pairs.
void declare_openings_option(Options& options);

/// `prefix` picks the engine: with "base-" it reads `--base-weights` and so on.
[[nodiscard]] Settings read_engine_settings(const Options& options, const std::string& prefix = {});
/// A prefixed pace falls back on the plain one.
[[nodiscard]] Pace read_pace(const Options& options, const std::string& prefix = {});
/// Generated openings are at most `max_rating` from level, by a search that costs about a move.
[[nodiscard]] Starts read_starts(const Options& options, int max_rating);
/// For pairs of games, which say little if the opening decides both.
[[nodiscard]] Starts read_paired_starts(const Options& options);
[[nodiscard]] int read_concurrency(const Options& options);

}  // namespace zeno
