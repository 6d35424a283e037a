#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <future>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "brain/play/game_history.hpp"
#include "core/player/chooser.hpp"

namespace zeno::brain {

struct TimeControl {
    std::chrono::milliseconds move_time{};
    /// At full strength, count positions on an empty table instead of time, so that games repeat.
    bool is_repeatable = false;
};

/// What the computer does with its turn.
struct Decision {
    std::optional<Opening> opening;  ///< After its step, if the game is in an opening.
    Choice choice;                   ///< Otherwise.
};

/// Thinks on a thread of its own, about one position at a time and with one table for all.
class Computer {
public:
    Computer(const Settings& settings, Style style, TimeControl time_control,
             const Position& first_position);
    Computer(const Computer&) = delete;
    Computer& operator=(const Computer&) = delete;
    ~Computer() { stop(); }

    // Each of these first ends what it was doing.
    /// Builds on the position until it is proved, with equal care for so many best moves.
    void analyse(const Position& position, int lines);
    void decide(const GameHistory& game);
    void set_level(int level);
    void next_seed();
    /// Ends the search and drops its result. The table is kept.
    void stop();

    void hurry() { stop_ = true; }
    /// Waits that long at most. Returns whether it is still at work.
    [[nodiscard]] bool is_busy(std::chrono::milliseconds wait = {}) const;
    /// The result of `decide`, once. Rethrows what went wrong on the thread.
    [[nodiscard]] std::optional<Decision> take_decision();
    /// The latest report of the current search.
    [[nodiscard]] std::optional<Report> report() const;
    [[nodiscard]] const Style& style() const { return chooser_.style(); }

private:
    using Job = std::function<std::optional<Decision>(Limits)>;

    void start(Job job);
    void publish(std::optional<Report> report);

    Chooser chooser_;
    TimeControl time_control_;
    /// Takes the place of `chooser_` where play must not depend on what was pondered.
    std::optional<Chooser> repeatable_chooser_;
    std::atomic<bool> stop_ = false;
    mutable std::mutex mutex_;
    std::optional<Report> report_;
    std::future<std::optional<Decision>> job_;
};

}  // namespace zeno::brain
