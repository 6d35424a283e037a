#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/game/game.hpp"
#include "core/player/opening.hpp"
#include "protocol/records/game_record.hpp"

namespace zeno::brain {

/// The moves of one game, with its opening and the moves that were taken back. A call that does not
/// fit the game throws std::invalid_argument with a message for the player, and changes nothing.
class GameHistory {
public:
    GameHistory(Size size, Rule rule, const OpeningRule* opening_rule = nullptr,
                protocol::Rows rows = protocol::Rows::top);
    /// Goes on from the end of `start`, whose stones and moves cannot be taken back.
    GameHistory(protocol::GameRecord start, protocol::Rows rows);

    [[nodiscard]] const protocol::GameRecord& start() const { return start_; }
    [[nodiscard]] bool starts_empty() const;
    /// The name of renju's opening, or empty.
    [[nodiscard]] std::string_view opening_name() const;
    [[nodiscard]] const Position& position() const { return game_.position(); }
    [[nodiscard]] std::span<const Point> moves() const { return game_.moves(); }
    [[nodiscard]] std::span<const Point> last_moves() const;
    /// The moves, and after them those that can be redone.
    [[nodiscard]] std::span<const Point> line() const { return line_; }
    /// Null once the opening rule has run its course, or if there is none.
    [[nodiscard]] const Opening* opening() const;
    [[nodiscard]] const OpeningRule* opening_rule() const;
    /// The present colour of the player who is to act.
    [[nodiscard]] Side actor() const;

    [[nodiscard]] protocol::Notation notation() const { return {rows_, position().size()}; }
    /// Split by spaces.
    [[nodiscard]] std::string names(std::span<const Point> points) const;
    [[nodiscard]] std::string name(Point point) const { return names({&point, 1}); }

    [[nodiscard]] bool is_over() const { return game_.is_over() || resigned_; }
    [[nodiscard]] std::optional<Ending> ending() const { return game_.ending(); }
    [[nodiscard]] std::optional<Side> resigned() const { return resigned_; }
    [[nodiscard]] std::optional<Side> winner() const;
    /// The winning line; empty if there is none, as after a foul.
    [[nodiscard]] std::vector<Point> five() const;

    /// Places a stone, or in an opening offers or picks one. A foul is played, and loses.
    void play(Point point);
    /// Takes the opening on to a later state, such as one after a swap.
    void advance(const Opening& next);
    void resign(Side side);

    /// These return whether there was such a move. `undo` first takes back a resignation. A
    /// finished step of the opening cannot be taken back.
    bool undo();
    bool redo();
    /// To the position after so many moves of `line`. The opening must be over.
    void go_to(std::size_t move_count);

private:
    void require_free(Point point) const;

    protocol::GameRecord start_;
    Game game_;
    protocol::Rows rows_;
    std::vector<Point> line_;
    /// The opening's states in its present step, the latest last.
    std::vector<Opening> step_;
    std::optional<Side> resigned_;
};

/// The game after a record's main line, under `rule` unless the record names one. Its set-up stones
/// and its moves up to the last pass are the game's start. A refusal names the move.
[[nodiscard]] GameHistory game_of_record(const protocol::GameRecord& record, Rule rule,
                                         protocol::Rows rows = protocol::Rows::top);

/// The moves so far, and the result if there is one.
[[nodiscard]] protocol::GameRecord record_of_game(const GameHistory& game);

}  // namespace zeno::brain
