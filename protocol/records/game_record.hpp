#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/game/game.hpp"
#include "protocol/text/notation.hpp"

namespace zeno::protocol {

/// Moves that alternate, with `pass_move` for a pass, and what branches off them.
struct MoveLine {
    std::vector<Point> moves;
    std::map<std::size_t, std::string> comments;  ///< By the index of their move.
    std::vector<MoveLine> variations;             ///< In the order of their `branch`.
    std::size_t branch = 0;  ///< In a variation: the index of the parent's move that it replaces.

    /// Merges a line of moves from the start into the tree, and adds a comment to its last move.
    /// The first line that is added becomes the main one.
    void add_line(std::span<const Point> line, std::string_view comment = {});
    friend bool operator==(const MoveLine&, const MoveLine&) = default;
};

/// A move of a tree, as `walk_tree` meets it.
struct TreeNode {
    Point move;
    std::size_t ply = 0;  ///< The number of moves before it.
    std::string_view comment;
    bool is_alternative = false;  ///< It has an earlier sibling.
    bool has_later_sibling = false;
    bool is_leaf = false;
};

/// Visits each move before those that follow it, and the main line first.
void walk_tree(const MoveLine& line, const std::function<void(const TreeNode&)>& visit);

/// Stands in `GameRecord::skipped` if some bytes became question marks.
constexpr std::string_view undecoded_text =
    "text in an unknown encoding, which --encoding can name";

/// A game as the files hold it. No format has room for all of it.
struct GameRecord : MoveLine {
    Size size;
    std::optional<Rule> rule;
    std::string rule_source;  ///< Such as "--rule" or "the file's RU".

    std::vector<Point> black_stones;  ///< On the board before the first move.
    std::vector<Point> white_stones;
    Side first = Side::black;
    std::vector<std::chrono::milliseconds> times;  ///< For each move of the main line, or none.

    std::string black;  ///< Empty if the file names nobody.
    std::string white;
    /// By their names in SGF, such as `RE` (`B+`, `W+` or `0`), `EV`, `DT`, and `C` for a comment.
    std::map<std::string, std::string> tags;
    /// What the file has and Zeno does not read, such as "labels".
    std::set<std::string> skipped;

    void add(Point move, std::chrono::milliseconds time = {}) {
        moves.push_back(move);
        times.push_back(time);
    }
    /// Keeps the first `plies` moves.
    void truncate(std::size_t plies);
    [[nodiscard]] bool is_set_up() const { return !black_stones.empty() || !white_stones.empty(); }
    /// Who makes the move with this index.
    [[nodiscard]] Side side_of(std::size_t ply) const {
        return ply % 2 == 0 ? first : opponent(first);
    }
    friend bool operator==(const GameRecord&, const GameRecord&) = default;
};

/// The position after the first `plies` moves, under the record's rule or else freestyle.
[[nodiscard]] Position position_at(const GameRecord& record, std::size_t plies);

struct PlayedRecord {
    Game game;
    std::size_t plies = 0;  ///< Fewer than the record has, if the game ends before it does.
};

[[nodiscard]] PlayedRecord play_out(const GameRecord& record);

/// Throws std::invalid_argument, naming the stone or move, if one of the main line is off the
/// board or on an occupied point.
void require_free_points(const GameRecord& record, Rows rows);

/// Why the record has its rule: "by the file's RU".
[[nodiscard]] std::string rule_reason(const GameRecord& record);
/// "renju, by the file's RU".
[[nodiscard]] std::string rule_note(const GameRecord& record);

}  // namespace zeno::protocol
