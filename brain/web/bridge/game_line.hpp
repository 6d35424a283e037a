#pragma once

#include <nlohmann/json.hpp>
#include <optional>

#include "brain/play/game_history.hpp"

namespace zeno::web {

using Json = nlohmann::json;

[[nodiscard]] const std::string& text_at(const Json& object, const char* key);
[[nodiscard]] protocol::Rows rows_at(const Json& call);
[[nodiscard]] const char* side_key(Side side);

// The page numbers a board's points row by row, and a pass -1.
[[nodiscard]] int cell_of(Point point, Size size);
[[nodiscard]] Json cells_of(std::span<const Point> points, Size size);

/// One line of the page's tree, replayed. Its acts are cells, and under an opening rule also
/// `black`, `white`, `more` for the rule's alternative, and a declared number as a string.
class GameLine {
public:
    /// Moves may go on after the end of the game, as some records do. Throws
    /// std::invalid_argument for an act that cannot be made.
    GameLine(const Json& start, const Json& acts, protocol::Rows rows);

    /// Refuses a foul too, and anything after the end.
    void add_new(const Json& act);

    [[nodiscard]] const protocol::GameRecord& record() const { return record_; }
    [[nodiscard]] Position position() const { return position_at(record_, record_.moves.size()); }
    /// For each act the number of its move, or 0 if it places no stone.
    [[nodiscard]] const std::vector<int>& numbers() const { return numbers_; }
    /// Null once the opening rule has run its course, or if there is none.
    [[nodiscard]] const Opening* opening() const { return history_.opening(); }
    [[nodiscard]] std::string opening_task() const;
    [[nodiscard]] Side openers_colour() const { return openers_colour_; }

private:
    void add(const Json& act);

    protocol::GameRecord record_;
    brain::GameHistory history_;  ///< Up to the end of the opening.
    Side openers_colour_ = Side::black;
    std::vector<int> numbers_;
};

/// What `GameLine` takes as its start.
[[nodiscard]] Json start_json(const protocol::GameRecord& record);

/// The acts that lead from one state of an opening to the end of its step.
[[nodiscard]] Json acts_between(Opening now, const Opening& later);

}  // namespace zeno::web
