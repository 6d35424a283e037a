#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/board/symmetric_keys.hpp"
#include "core/lines/lines.hpp"
#include "core/network/inputs.hpp"
#include "core/rating/model.hpp"

namespace zeno {

/// A position at a glance, for the side to move.
struct Summary {
    int rating = 0;
    Threats own = 0;
    Threats enemy = 0;
};

/// The position that the builder walks on. For every empty cell it knows both sides' shapes and
/// the notes that follow from them. A move updates only the cells in sight along its four lines.
class Board {
public:
    /// The model must outlive the board.
    Board(const Position& position, const Model& model);

    /// The cell must be empty.
    void play(Cell cell);
    void undo();

    [[nodiscard]] Side side_to_move() const { return side_to_move_; }
    [[nodiscard]] int empty_count() const { return empty_count_; }
    [[nodiscard]] int area() const { return lines_.size().area(); }
    [[nodiscard]] bool is_empty(Cell cell) const { return notes_[0][cell] != 0; }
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
    /// Whether neither side has room for a five any more.
    [[nodiscard]] bool is_dead() const;

    // These are about an empty cell.
    [[nodiscard]] Cross cross(Cell cell, Side side) const {
        return Cross{
            static_cast<std::uint16_t>(crosses_[cell] >> (Cross::bit_count * index_of(side)))};
    }
    [[nodiscard]] Threats threats(Cell cell, Side side) const {
        return static_cast<Threats>(notes_[index_of(side)][cell]);
    }
    [[nodiscard]] int policy(Cell cell) const {
        return static_cast<int>((notes_[index_of(side_to_move_)][cell] & note_policy_mask) >>
                                note_policy_shift);
    }
    [[nodiscard]] bool is_legal(Cell cell);

    /// Up to `count` empty cells, legal or not, by policy and then from the centre outwards.
    [[nodiscard]] CellList best_cells(int count) const {
        return best_cells(count, notes(side_to_move_));
    }
    /// The same by the policy in other notes, which are 0 for the occupied cells.
    [[nodiscard]] CellList best_cells(int count, std::span<const Note> policies) const;
    /// Puts empty cells in that same order.
    void sort_by_policy(CellList& cells) const { sort_by_policy(cells, notes(side_to_move_)); }
    void sort_by_policy(CellList& cells, std::span<const Note> policies) const;

    /// What the network sees of the cell, for Black.
    [[nodiscard]] network::Look look(Cell cell) const { return crosses_[cell] | stones_[cell]; }
    /// The cells whose look is no longer the given one.
    [[nodiscard]] CellList cells_unlike(const network::Look* looks) const;
    /// The cells, and then enough padding for the vector kernels.
    [[nodiscard]] std::size_t scan_length() const { return scan_length_; }

private:
    /// Arrays that lie a multiple of 4 KB apart make loads wait for unrelated stores.
    static constexpr int padded_cells = max_cells + 5 * simd::lane_multiple;
    static constexpr int max_changes_per_move = 2 * reach * direction_count + 1;

    struct SavedCell {
        Cell cell;
        std::uint32_t crosses;
        Model::Notes notes;
    };
    struct SavedMove {
        Cell cell;
        std::size_t first_change;
    };

    [[nodiscard]] std::span<const Note> notes(Side side) const {
        return {notes_[index_of(side)].data(), scan_length_};
    }
    [[nodiscard]] SavedCell saved(Cell cell) const {
        return {cell, crosses_[cell], {notes_[0][cell], notes_[1][cell]}};
    }
    void set_crosses(Cell cell, std::uint32_t crosses);
    SavedCell* update_lines(Cell centre, SavedCell* log);

    /// By the side to move.
    alignas(simd::alignment) std::array<std::array<Note, padded_cells>, 2> notes_{};
    /// Black's cross in the low half and White's in the high half.
    alignas(simd::alignment) std::array<std::uint32_t, padded_cells> crosses_{};
    alignas(simd::alignment) std::array<network::Look, padded_cells> stones_{};
    alignas(simd::alignment) std::array<std::uint32_t, padded_cells> tie_breaks_{};
    SymmetricKeys keys_;
    Lines lines_;
    const Model* model_;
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
