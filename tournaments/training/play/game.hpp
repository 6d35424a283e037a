#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/engine.hpp"
#include "core/game/game.hpp"
#include "tournaments/training/data/records.hpp"

namespace zeno::tournaments {

/// What a move may cost. A search ends at the first limit that it meets.
struct Pace {
    std::optional<std::uint64_t> positions;
    std::optional<std::chrono::microseconds> time;

    [[nodiscard]] Pace times(double factor) const;
};

/// An engine, its limits, and what it has spent so far.
struct Contestant {
    struct Spent {
        std::uint64_t moves = 0;
        std::uint64_t positions = 0;
        std::chrono::microseconds time{};
        int time_losses = 0;
    };
    Engine engine;
    Pace pace;
    Spent spent;
    GameClock clock{};  ///< At the start of a game. It takes the place of the pace's time.

    /// Searches within `limits` and within its own pace, times `factor`.
    [[nodiscard]] Report think(const Position& position, Limits limits, double factor = 1);
};

/// A game that ends as soon as a win or a draw is proved, or it is dead.
class Playout {
public:
    /// `start` has an opening and no searches.
    explicit Playout(SelfPlayGame start);

    [[nodiscard]] const Position& position() const { return board_.position(); }
    [[nodiscard]] bool is_over() const { return is_adjudicated_ || board_.is_over(); }
    /// For how many plies the ratings have been level.
    [[nodiscard]] int level_plies() const { return level_plies_; }
    [[nodiscard]] const SelfPlayGame& game() const { return game_; }

    /// Records the search, and plays its first move.
    void play(Report report, bool is_quick = false);

private:
    SelfPlayGame game_;
    Game board_;
    int level_plies_ = 0;
    bool is_adjudicated_ = false;
};

/// A playout from the opening of `game`, with clear tables. One contestant may take both sides, and
/// then rates even its only moves, as training needs. A side whose clock runs out loses. Returns
/// nothing if `stop` was set.
[[nodiscard]] std::optional<SelfPlayGame> play_out(SelfPlayGame game, Contestant& black,
                                                   Contestant& white,
                                                   const std::atomic<bool>& stop);

/// The half points of `first`, from 0 to 4, after a game with each colour.
[[nodiscard]] std::optional<int> play_both_colours(const SelfPlayGame& start, Contestant& first,
                                                   Contestant& second,
                                                   const std::atomic<bool>& stop);

}  // namespace zeno::tournaments
