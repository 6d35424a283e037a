#pragma once

#include "protocol/records/game_record.hpp"
#include "tournaments/openings/opening_book.hpp"
#include "tournaments/play/brain_client.hpp"

namespace zeno::tournaments {

struct PlayedGame {
    GameResult result;
    protocol::GameRecord record;  ///< It includes a foul, but not a move that was illegal or late.
};

/// Referees one game from the opening on. Throws Abandoned if the match stops meanwhile.
[[nodiscard]] PlayedGame play_game(const MatchSettings& settings, int number,
                                   const DealtOpening& opening, BrainClient& black,
                                   BrainClient& white);

}  // namespace zeno::tournaments
