#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/player/random.hpp"
#include "tournaments/training/play/game.hpp"
#include "tournaments/training/play/starts.hpp"

namespace zeno::tournaments {

inline constexpr int usual_detour_percent = 100;

/// The ply after which its side's expected score fell the most, if it fell far.
[[nodiscard]] std::optional<std::size_t> find_collapse(const SelfPlayGame& game);

/// Plays games to learn from: from all kinds of openings, with noise in the root's policy, with
/// deeper searches where a rating collapsed, and with detours. A game depends on no earlier one.
class SelfPlayer {
public:
    /// `stop` must outlive the player.
    SelfPlayer(const Settings& settings, Pace pace, std::uint64_t seed,
               const std::atomic<bool>& stop);

    /// The detours come to so many percent of its full searches. Any `openings` are taken in turn,
    /// in place of its own. Returns nothing if `stop` was set.
    [[nodiscard]] std::optional<GameRecord> play(League league, std::uint32_t number,
                                                 int detour_percent = 0,
                                                 std::span<const std::vector<Point>> openings = {});

    /// Searches deeply from the ply after `collapse` backwards, until the loser has a defence. A
    /// search that confirms the move played replaces its record, and any other begins a branch.
    [[nodiscard]] std::vector<SelfPlayGame> review(SelfPlayGame& game, std::size_t collapse);

    /// Searches about `count` positions that are a few moves off the game, and that the builder
    /// would meet. Those are far wilder than a game's, and the network errs most on them.
    [[nodiscard]] std::vector<SelfPlayGame> detours(const SelfPlayGame& game, std::size_t count);

    /// Plays a game to its end, with the table as the last one left it.
    [[nodiscard]] SelfPlayGame finish(Playout playout);

private:
    [[nodiscard]] std::vector<Point> opening(League league, std::uint32_t number);
    [[nodiscard]] std::vector<Point> with_sampled_moves(League league, std::vector<Point> moves);
    [[nodiscard]] Report think(const Position& position, double factor);

    Contestant zeno_;
    std::uint64_t seed_;
    const std::atomic<bool>& stop_;
    Random random_{0};
};

}  // namespace zeno::tournaments
