#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/engine.hpp"
#include "core/game/referee.hpp"
#include "protocol/records/game_record.hpp"

namespace zeno::brain {

/// Beyond this rating, 99%, a game is decided and only the proof is still missing.
constexpr int decided_rating = 920;

/// Ratings are for the side that plays.
struct ReviewedMove {
    int number = 0;  ///< From 1.
    Side side = Side::black;
    Verdict verdict = Verdict::play_on;
    /// The record goes on although the rule has ended the game. Such a move is not rated.
    bool is_after_end = false;
    MoveReport played;
    MoveReport best;               ///< The played move, unless another is rated higher.
    std::vector<Point> best_line;  ///< From `best` on.

    [[nodiscard]] bool has_better() const { return best.move != played.move; }
    [[nodiscard]] bool misses_win() const {
        return best.outcome == Outcome::win && played.rating < decided_rating;
    }
    [[nodiscard]] bool allows_win() const {
        return played.outcome == Outcome::loss && best.rating > -decided_rating;
    }
    /// One of those two, or a clear loss of the chance to win.
    [[nodiscard]] bool is_mistake() const;
};

struct Review {
    protocol::GameRecord record;
    std::vector<ReviewedMove> moves;  ///< In playing order.
    std::size_t length = 0;           ///< The moves up to the end of the game.
    std::optional<Ending> ending;
    std::optional<Side> winner;
    std::vector<Point> five;
    std::string opening;  ///< Its name in renju, if it has one.

    [[nodiscard]] Rule rule() const { return record.rule.value_or(Rule::freestyle); }
    /// The number of the move from which on the winner's win is proved without a break.
    [[nodiscard]] std::optional<int> forced_from() const;
};

struct ReviewPlan {
    /// For each position, with the time counted from its turn. A review that is stopped by
    /// `limits.stop` is incomplete, and must not be shown.
    Limits limits;
    std::optional<std::size_t> last_moves;
    std::function<void(std::size_t done, std::size_t total)> on_progress;
};

/// Searches from the last position to the first with one table, so that what is proved late in
/// the game is known when the moves that led there are rated. A move is a mistake only if deeper
/// searches after it and after the better move agree. The table is cleared first.
[[nodiscard]] Review review_game(Engine& engine, protocol::GameRecord record,
                                 const ReviewPlan& plan);

}  // namespace zeno::brain
