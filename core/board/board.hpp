#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/board/cell_state.hpp"
#include "core/board/linear_model.hpp"
#include "core/board/symmetric_keys.hpp"
#include "core/lines/lines.hpp"

namespace zeno {

/// A position at a glance, for the side to move.
struct Summary {
    Rating rating;
    Threats own = 0;
    Threats enemy = 0;
    /// How far a search is likely to move the rating, as a factor of the usual. Only a network
    /// knows it.
    Log uncertainty{};
};

/// The position that the builder walks on. For every empty cell it knows both sides' shapes and
/// the cell scores that follow from them. A move updates only the cells in sight along its four
/// lines.
class Board {
public:
    /// The model must outlive the board.
    Board(const Position& position, const LinearModel& model);

    /// The cell must be empty.
    void play(Cell cell);
    void undo();
    /// Gives the turn to the other side. A second pass takes it back.
    void pass() {
        keys_.pass();
        side_to_move_ = opponent(side_to_move_);
    }

    [[nodiscard]] Side side_to_move() const { return side_to_move_; }
    [[nodiscard]] int empty_count() const { return empty_count_; }
    [[nodiscard]] int area() const { return lines_.size().area(); }
    [[nodiscard]] bool is_empty(Cell cell) const { return scores_[0][cell] != 0; }
    /// The last move for 1, and none from before the board was made.
    [[nodiscard]] Cell move_before(std::size_t plies) const {
        return plies <= moves_.size() ? moves_[moves_.size() - plies].cell : no_cell;
    }
    [[nodiscard]] const SymmetricKeys& keys() const { return keys_; }
    /// For trial stones, which the board does not see: take them back before it moves.
    [[nodiscard]] Lines& lines() { return lines_; }

    [[nodiscard]] Summary summary() const;
    [[nodiscard]] CellList cells_with(Side side, Threats threats) const;
    /// The empty cells where the side would make a three or better.
    [[nodiscard]] CellList cells_with_three(Side side) const;
    /// Whether neither side has room for a five any more, and Black cannot be left with a foul.
    [[nodiscard]] bool is_dead() const;

    // These are about an empty cell.
    [[nodiscard]] Pattern pattern(Cell cell, Side side) const {
        return Pattern{
            static_cast<std::uint16_t>(patterns_[cell] >> (Pattern::bit_count * index_of(side)))};
    }
    [[nodiscard]] Threats threats(Cell cell, Side side) const {
        return static_cast<Threats>(scores_[index_of(side)][cell]);
    }
    [[nodiscard]] Policy policy(Cell cell) const {
        return policy_of(scores_[index_of(side_to_move_)][cell]);
    }
    [[nodiscard]] bool is_legal(Cell cell);

    /// Up to `count` empty cells, legal or not, by policy and then from the centre outwards.
    [[nodiscard]] CellList best_cells(int count) const {
        return best_cells(count, scores(side_to_move_));
    }
    /// The same by the policy in other scores, which are 0 for the occupied cells.
    [[nodiscard]] CellList best_cells(int count, std::span<const CellScore> policies) const;
    /// Puts empty cells in that same order.
    void sort_by_policy(CellList& cells) const { sort_by_policy(cells, scores(side_to_move_)); }
    void sort_by_policy(CellList& cells, std::span<const CellScore> policies) const;

    /// As Black sees it.
    [[nodiscard]] CellState state(Cell cell) const { return patterns_[cell] | stones_[cell]; }
    /// Both sides' patterns of each cell, and 0 for the stones and the padding.
    [[nodiscard]] std::span<const std::uint32_t> patterns() const {
        return {patterns_.data(), scan_length_};
    }
    /// The `state` of each stone, and 0 for the other cells and the padding.
    [[nodiscard]] std::span<const CellState> stones() const {
        return {stones_.data(), scan_length_};
    }
    /// The cells, and then enough padding for the vector kernels.
    [[nodiscard]] std::size_t scan_length() const { return scan_length_; }

private:
    /// Arrays that lie a multiple of 4 KB apart make loads wait for unrelated stores.
    static constexpr int padded_cells = max_cells + 5 * simd::lane_multiple;
    static constexpr int max_changes_per_move = 2 * reach * direction_count + 1;

    struct SavedCell {
        Cell cell;
        std::uint32_t patterns;
        LinearModel::CellScores scores;
    };
    struct SavedMove {
        Cell cell;
        std::size_t first_change;
    };

    [[nodiscard]] std::span<const CellScore> scores(Side side) const {
        return {scores_[index_of(side)].data(), scan_length_};
    }
    [[nodiscard]] SavedCell saved(Cell cell) const {
        return {cell, patterns_[cell], {scores_[0][cell], scores_[1][cell]}};
    }
    [[nodiscard]] bool has_room_for_overline() const;
    void set_patterns(Cell cell, std::uint32_t patterns);
    SavedCell* update_lines(Cell centre, SavedCell* log);

    /// By the side to move.
    alignas(simd::alignment) std::array<std::array<CellScore, padded_cells>, 2> scores_{};
    /// Black's pattern in the low half and White's in the high half.
    alignas(simd::alignment) std::array<std::uint32_t, padded_cells> patterns_{};
    alignas(simd::alignment) std::array<CellState, padded_cells> stones_{};
    alignas(simd::alignment) std::array<std::uint32_t, padded_cells> tie_breaks_{};
    SymmetricKeys keys_;
    Lines lines_;
    const LinearModel* model_;
    Side side_to_move_;
    int empty_count_;
    std::size_t scan_length_;
    std::vector<SavedCell> changes_;
    std::size_t change_count_ = 0;
    std::vector<SavedMove> moves_;
};

/// A move that stays until the end of the scope.
class TrialMove {
public:
    TrialMove(Board& board, Cell cell) : board_(board) { board_.play(cell); }
    ~TrialMove() { board_.undo(); }
    TrialMove(const TrialMove&) = delete;
    TrialMove& operator=(const TrialMove&) = delete;

private:
    Board& board_;
};

}  // namespace zeno
