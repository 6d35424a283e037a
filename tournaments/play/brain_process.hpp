#pragma once

#include <atomic>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "core/search/limits.hpp"
#include "tournaments/match/game_result.hpp"
#include "tournaments/match/settings.hpp"
#include "tournaments/play/traffic_log.hpp"

namespace zeno::tournaments {

/// A brain has done something that loses the game.
struct Fault : std::runtime_error {
    Fault(Reason why, const std::string& detail) : std::runtime_error(detail), reason(why) {}
    Reason reason;
};

/// The start of a line that a brain has printed, for a fault's description.
[[nodiscard]] std::string quoted_line(std::string_view line);

/// The match is stopping, and the game in hand has no result.
struct Abandoned : std::exception {};

/// What all the games of a run share.
struct MatchContext {
    const MatchSettings& settings;
    const std::atomic<bool>& stop;
    TrafficLog& log;
    std::filesystem::path folder;
};

/// A running brain as lines of text, watched for a crash, a flood and its memory.
class BrainProcess {
public:
    BrainProcess(const Player& player, const MatchContext& context);

    /// Names the game in the log.
    void set_game(int number) { game_ = number; }
    /// Each line ends in LF, and goes out with CR LF as from Piskvork. It wakes a suspended brain.
    void send(std::string_view lines);
    void suspend();
    /// The next line that is not blank, valid until the next call, or nothing at the deadline.
    /// Throws Fault or Abandoned.
    [[nodiscard]] std::optional<std::string_view> next_line(Clock::time_point deadline);
    /// When the last line came. Time in which we ourselves were stopped is mostly left out.
    [[nodiscard]] Clock::time_point arrival() const { return arrival_; }

    /// Throws Fault if it has been over its limit. Without a limit, quick calls may be skipped.
    void check_memory();
    [[nodiscard]] std::uint64_t peak_memory() const { return peak_memory_; }
    /// Sends `END` and gives it a moment to obey.
    void quit();

private:
    [[nodiscard]] std::optional<std::string_view> take_line();
    void receive(Milliseconds timeout);
    void note_errors(std::string_view text);
    void measure_memory();
    [[noreturn]] void report_crash();

    const Player& player_;
    const MatchContext& context_;
    ChildProcess process_;
    int game_ = 0;
    std::string received_;
    std::size_t taken_ = 0;  ///< How much of `received_` has been handed out.
    std::size_t bytes_since_send_ = 0;
    Clock::time_point last_poll_;
    Clock::time_point arrival_;
    bool is_suspended_ = false;
    bool ended_ = false;
    std::string last_errors_;
    std::uint64_t peak_memory_ = 0;
    bool was_checked_ = false;
    Clock::time_point next_measurement_;
};

}  // namespace zeno::tournaments
