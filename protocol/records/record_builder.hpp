#pragma once

#include <bitset>
#include <string_view>

#include "protocol/records/game_record.hpp"

namespace zeno::protocol {

/// Room for a pass before every stone of the largest board.
constexpr std::size_t max_line_plies = 2 * Size::max_side * Size::max_side;
constexpr std::size_t max_tree_moves = 2'000'000;

/// Takes moves in the order in which `walk_tree` gives them. Throws std::invalid_argument, with
/// the point's `name` in the file, for one that is off the board or occupied in its line.
class RecordBuilder {
public:
    /// A place in the tree, good for as long as only moves below it are added.
    struct Place {
        MoveLine* line = nullptr;
        std::size_t moves = 0;  ///< Of that line.
        std::size_t plies = 0;  ///< From the start of the game.
    };

    explicit RecordBuilder(Size size) { record_.size = size; }
    RecordBuilder(const RecordBuilder&) = delete;
    RecordBuilder& operator=(const RecordBuilder&) = delete;

    /// For all but the stones and moves. `finish` makes the names and tags printable.
    [[nodiscard]] GameRecord& record() { return record_; }
    [[nodiscard]] Place place() const { return place_; }

    void set_up(Point point, Side side, std::string_view name);
    void add_stone(Point point, std::string_view name);
    void add_pass();
    /// Adds a move or a pass that the file names in this notation.
    void add_named(Point move, Rows rows);
    /// On the last move, or before the first on the game. `text` is UTF-8.
    void add_comment(std::string_view text);
    /// The next move starts a variation, if that place has a move after it already.
    void return_to(Place place);
    [[nodiscard]] GameRecord finish();

private:
    void occupy(Point point, std::string_view name);
    void append(Point move);
    [[nodiscard]] std::string clean_text(std::string_view text);

    GameRecord record_;
    Place place_{&record_};
    std::vector<Point> path_;
    std::bitset<Size::max_side * Size::max_side> is_occupied_;
    std::size_t move_count_ = 0;
};

}  // namespace zeno::protocol
