#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/position/types.hpp"

namespace zeno::tournaments {

/// Why a game ended. From `time` on, these are faults of the loser's program.
enum class Reason : std::uint8_t {
    five,
    foul,
    full,
    length,
    adjudication,
    time,
    memory,
    illegal,
    crash,
    stall
};

constexpr std::array<std::string_view, 10> reason_names{"five",         "foul", "full",   "length",
                                                        "adjudication", "time", "memory", "illegal",
                                                        "crash",        "stall"};

[[nodiscard]] constexpr std::string_view reason_name(Reason reason) {
    return reason_names.at(static_cast<std::size_t>(reason));
}

[[nodiscard]] constexpr bool is_fault(Reason reason) {
    return reason >= Reason::time;
}

/// What one player took, in a game or in many.
struct Usage {
    /// A move is late if it is more than this over the turn time.
    static constexpr std::chrono::milliseconds late_margin{5};

    std::chrono::microseconds time{};
    std::uint64_t moves = 0;
    std::uint64_t late_moves = 0;
    std::chrono::microseconds worst_overrun{};
    std::uint64_t peak_memory = 0;  ///< Bytes.

    void add_move(std::chrono::microseconds taken, std::chrono::microseconds turn_time);
    Usage& operator+=(const Usage& other);
};

/// For each stone of a game, what its player said of it, from that player's side. The scale is the
/// engine's own, but a win in n plies is always `win_rating` - n.
using MoveRatings = std::vector<std::optional<int>>;

struct GameResult {
    struct Participant {
        std::string name;
        Usage usage;
    };

    int number = 0;  ///< Its place in the schedule, from 1.
    Participant black;
    Participant white;
    std::optional<Side> winner;
    Reason reason = Reason::full;
    std::string detail;  ///< What the loser did, for a foul or a fault.
    int opening_stones = 0;
    std::uint64_t digest = 0;   ///< Of the moves, to find games that repeat.
    std::uint64_t opening = 0;  ///< The `opening_key` from before any shift.
    MoveRatings ratings;        ///< Empty if no engine gave any.

    [[nodiscard]] const Participant& participant(Side side) const {
        return side == Side::black ? black : white;
    }
    /// 2 for a win, 1 for a draw.
    [[nodiscard]] int half_points(Side side) const;
};

/// The name of a game's `.psq` file. It is made of the number alone, never of a player's name.
[[nodiscard]] std::string record_name(int number);
/// Such as "Pela wins as Black", or "Pela loses as White (crash): exited with code 1".
[[nodiscard]] std::string outcome_text(const GameResult& result);

}  // namespace zeno::tournaments
