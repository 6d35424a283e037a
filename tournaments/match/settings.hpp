#pragma once

#include <chrono>
#include <cstdint>
#include <map>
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
    Milliseconds increment{};  ///< Added to the match time before each move.
    std::uint64_t nodes = 0;
    std::uint64_t memory_mb = 0;
    std::vector<std::string> info;  ///< Further settings, each as "key value".
    bool handshake = false;         ///< Make sure that it listens before each request.
    /// Of the contents of the program, and of the files that its arguments and settings name.
    /// Release 0.1.0 kept none.
    std::string program_digest;
    std::map<std::string, std::string> file_digests;
};

struct Tolerances {
    Milliseconds overrun{};  ///< Past the time limits, over all of a game.
    Milliseconds stall{};    ///< Past that, to tell a late move from none.
    Milliseconds startup{};  ///< For `OK`.
    std::uint64_t memory_mb = 0;
};

/// A game ends once both engines have rated their last `moves` moves beyond `rating` for one side,
/// or for a draw within it. With no `moves` it is played out.
struct Adjudication {
    int moves = 0;
    int rating = 0;
    int stones = 0;  ///< The fewest on the board.
};

/// All that decides which games are played and how.
struct MatchSettings {
    std::vector<Player> players;
    Size size;
    Rule rule = Rule::freestyle;
    int games = 0;  ///< For each pairing.
    /// The odd values that `games` had before it was raised. The games keep their numbers.
    std::vector<int> earlier_odd_games;
    bool gauntlet = false;   ///< Only the first player's pairings.
    bool self_play = false;  ///< One engine plays both sides, so each game has its own opening.
    /// If set, the schedule's Black opens by this rule, and the players settle the colours.
    std::string opening_rule;
    bool generated_openings = false;
    std::uint64_t seed = 0;
    std::uint64_t opening_count = 0;
    std::uint64_t opening_digest = 0;
    Tolerances tolerances;
    int draw_after = 0;  ///< Stones, or 0 for no limit.
    Adjudication win_adjudication;
    Adjudication draw_adjudication;
    bool fresh_processes = false;
    bool suspend = false;         ///< A brain runs only while it is asked for something.
    bool charge_startup = false;  ///< The wait for `OK` comes off the match time.
    bool brain_folders = false;   ///< Each player gets an `INFO folder`.
    std::optional<Sprt> sprt;
    Shard shard;
    /// Then its games do not name their openings.
    bool begun_by_0_1_0 = false;
};

}  // namespace zeno::tournaments
