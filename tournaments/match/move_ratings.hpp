#pragma once

#include <optional>
#include <string_view>

#include "tournaments/match/game_result.hpp"
#include "tournaments/match/settings.hpp"

namespace zeno::tournaments {

/// The rating in a `MESSAGE` line: Zeno's `rating +35` or `rating win in 9`, Rapfi's `Eval -M8`,
/// Embryo's `ev 121`, and the like. Nothing for a line on a lesser move, or from pondering.
[[nodiscard]] std::optional<int> rating_in(std::string_view message);

/// The side that both engines see winning.
[[nodiscard]] std::optional<Side> agreed_winner(const MoveRatings& ratings, Adjudication rule);
[[nodiscard]] bool is_agreed_draw(const MoveRatings& ratings, Adjudication rule);

/// A game whose end one engine saw long before the other.
struct Foresight {
    static constexpr int least_plies = 8;
    /// For Zeno and Rapfi this is a chance of 99%.
    static constexpr int decisive_rating = 1000;

    Side side = Side::black;
    /// From these moves on, counted from 1, each engine rated the game as decided the way it went.
    int move = 0;
    int other_move = 0;
};

[[nodiscard]] std::optional<Foresight> foresight_in(const GameResult& game);

}  // namespace zeno::tournaments
