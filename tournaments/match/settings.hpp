#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/position/types.hpp"
#include "tournaments/statistics/sprt.hpp"
#include "tournaments/support/shard.hpp"
#include "tournaments/system/child_process.hpp"

namespace zeno::tournaments {

using Milliseconds = std::chrono::milliseconds;

/// An engine and what it is allowed. Zero means no limit, but a turn time of zero "at once".
struct Player {
    std::string name;
    Launch launch;
    Milliseconds turn_time{};
    Milliseconds match_time{};
    std::uint64_t nodes = 0;
    std::uint64_t memory_mb = 0;
    std::vector<std::string> info;  ///< Further settings, each as "key value".
    bool handshake = false;         ///< Make sure that it listens before each request.
};

struct Tolerances {
    Milliseconds overrun{};  ///< Past a time limit, before the game is lost.
    Milliseconds stall{};    ///< Past that, to tell a late move from none.
    Milliseconds startup{};  ///< For `OK`.
    std::uint64_t memory_mb = 0;
};

/// All that decides which games are played and how. Two runs belong together if these are equal.
struct MatchSettings {
    std::vector<Player> players;
    Size size;
    Rule rule = Rule::freestyle;
    int games = 0;          ///< For each pairing.
    bool gauntlet = false;  ///< Only the first player's pairings.
    bool swap2 = false;     ///< The schedule's Black opens, and the players settle the colours.
    std::uint64_t seed = 0;
    std::uint64_t opening_count = 0;
    std::uint64_t opening_digest = 0;
    Tolerances tolerances;
    bool fresh_processes = false;
    std::optional<Sprt> sprt;
    Shard shard;
};

}  // namespace zeno::tournaments
