#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <deque>
#include <mutex>

#include "core/search/limits.hpp"
#include "protocol/input/commands.hpp"

namespace zeno::protocol {

/// The commands that were read but not yet answered, between one reader and one worker.
///
/// Each request has a stop flag of its own. A shared flag would have to be lowered between two
/// searches, and a stop that came at that moment would be lost or hit the wrong one.
class Inbox {
public:
    static constexpr std::size_t capacity = 4096;

    struct Entry {
        command::Any command;
        Clock::time_point read_at;
        std::atomic<bool> move_now{false};
    };

    /// When the inbox is full this waits for room.
    void post(command::Any command, Clock::time_point read_at);
    /// Hurries the newest request for a move, unless it has been answered.
    void hurry_latest();
    void hurry_all();
    /// Whether a request for a move is still unanswered.
    [[nodiscard]] bool has_request();
    /// No more will be posted.
    void close();
    /// Closes the inbox and hurries everything, and nothing more is to be answered.
    void abandon();

    /// Waits for the oldest entry, which stays in the inbox until `finish`. Null after the last.
    [[nodiscard]] const Entry* wait();
    /// Removes the oldest entry, and says whether its answer is still wanted.
    [[nodiscard]] bool finish();
    [[nodiscard]] bool is_abandoned();
    /// A stop flag for pondering, set by the next command. Null if one is waiting already.
    [[nodiscard]] const std::atomic<bool>* watch();

private:
    void stop_all_requests();

    std::mutex mutex_;
    std::condition_variable changed_;
    /// A deque leaves the worker's entry in place while others are added.
    std::deque<Entry> entries_;
    std::atomic<bool> has_input_ = false;
    bool is_closed_ = false;
    bool is_abandoned_ = false;
};

}  // namespace zeno::protocol
