#pragma once

#include "protocol/files/game_record.hpp"
#include "protocol/files/openings.hpp"
#include "tournaments/play/brain_client.hpp"

namespace zeno {

struct PlayedGame {
    GameResult result;
    GameRecord record;  ///< It includes a foul, but not a move that was illegal or late.
};

/// The number of stones at which Gomocup calls a draw: a full board, or in renju 25 points short.
[[nodiscard]] int stones_for_a_draw(Size size, Rule rule);

/// Referees one game from the opening on. Throws Abandoned if the match stops meanwhile.
[[nodiscard]] PlayedGame play_game(const MatchSettings& settings, int number,
                                   const Opening& opening, BrainClient& black, BrainClient& white);

}  // namespace zeno
