#pragma once

#include <cstdint>
#include <string>

#include "protocol/files/openings.hpp"
#include "protocol/support/options.hpp"
#include "tournaments/training/play/game.hpp"
#include "tournaments/training/play/starts.hpp"

namespace zeno::tournaments {

// The options that the commands with in-process games share.

constexpr std::int64_t max_training_games = 1'000'000'000;

struct PairLimits {
    Pace pace;
    GameClock clock;
};

/// Leagues, openings, seed, limits, memory, concurrency and one engine's settings.
void declare_play_options(protocol::Options& options);
/// `--match-ms`, for the commands that play pairs.
void declare_pair_options(protocol::Options& options);

/// By `--weights` and `--threat-weights`, after the prefix.
[[nodiscard]] std::shared_ptr<const Weights> read_weights(const protocol::Options& options,
                                                          const std::string& prefix = {});
/// `prefix` picks the engine: with "base-" it reads `--base-weights` and so on. `--tune` changes
/// the given constants.
[[nodiscard]] Settings read_engine_settings(const protocol::Options& options,
                                            const std::string& prefix = {},
                                            const Tuning& tuning = {});
/// A prefixed pace falls back on the plain one.
[[nodiscard]] Pace read_pace(const protocol::Options& options, const std::string& prefix = {});
/// With a game clock there is no default limit on positions, and the turn time is the clock's.
[[nodiscard]] PairLimits read_pair_limits(const protocol::Options& options,
                                          const std::string& prefix = {});
[[nodiscard]] std::vector<League> read_leagues(const protocol::Options& options);
/// Those of `--openings`, or none.
[[nodiscard]] std::vector<protocol::OpeningMoves> read_openings(const protocol::Options& options,
                                                                const std::vector<League>& leagues);
/// For pairs of games, which say little if the opening decides both. So generated openings are
/// nearly level, by a search that costs about a move.
[[nodiscard]] Starts read_paired_starts(const protocol::Options& options);
[[nodiscard]] int read_concurrency(const protocol::Options& options);

}  // namespace zeno::tournaments
