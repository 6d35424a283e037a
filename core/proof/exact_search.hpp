#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/proof/means.hpp"
#include "core/proof/move_list.hpp"
#include "core/time/stop_condition.hpp"

namespace zeno {

/// Decides whether there is a win within so many plies, by a depth-first search that leaves out
/// no move that could matter. The quick search by fours and the prover find most wins sooner, but
/// only this one can say that there is none, or none shorter.
///
/// Results are kept by position, so a stopped search goes on where it was.
class ExactSearch {
public:
    struct Result {
        int plies = 0;          ///< Of a win, at most. 0 if none was found.
        Cell move = no_cell;    ///< Of a win by the side to move.
        bool is_final = false;  ///< There is no win of any length.

        [[nodiscard]] bool is_win() const { return plies > 0; }
    };

    /// The board must outlive it. It keeps `memo_count` results, which is a power of two.
    ExactSearch(Board& board, std::size_t memo_count);

    /// For the calls that follow, together.
    void set_budget(std::uint64_t nodes, const StopCondition& stop);
    /// If so, a result without a win says nothing.
    [[nodiscard]] bool is_stopped() const { return nodes_left_ == 0; }
    /// Moves and stones tried so far.
    [[nodiscard]] std::uint64_t nodes() const { return nodes_ + fours_.nodes(); }

    /// Whether the side to move wins.
    [[nodiscard]] Result attack(Means means, int plies);
    /// Whether the side that has just moved wins.
    [[nodiscard]] Result defend(Means means, int plies);

private:
    struct Memo {
        std::uint64_t key = 0;
        std::int16_t win_plies = 0;
        std::int16_t no_win_within = 0;
        std::int16_t move = no_cell;
        std::uint16_t nodes = 0;  ///< That it saves, up to the most that fit.
    };
    /// The first place keeps the dearest result, and the second the latest.
    using Bucket = std::array<Memo, 2>;

    [[nodiscard]] Bucket& bucket_of(std::uint64_t key);
    [[nodiscard]] Memo recall(std::uint64_t key);
    void remember(Memo memo, std::uint64_t nodes);

    // These put moves on the stack, and are apart to keep the lists out of the recursion's frames.
    /// Returns whether it left out moves that only a longer win could begin with.
    [[gnu::noinline]] bool push_attacks(Means means, int plies, const Summary& summary);
    /// The replies to a four or to a quick win by fours, if there is either. Returns how long the
    /// moves that it leaves out would last, or 0.
    [[gnu::noinline]] int push_forced(int plies, const Summary& summary);
    [[gnu::noinline]] void push_all();
    void push(const CellList& moves);

    [[nodiscard]] Result after_pass(Means means, int plies);
    [[nodiscard]] bool may_change_a_foul();
    [[nodiscard]] Cell& killer() {
        return killers_[board_.empty_count() * 2 + index_of(board_.side_to_move())];
    }
    void count_node();

    Board& board_;
    FourSearch fours_;
    std::vector<Bucket> memos_;
    std::vector<Cell> moves_;  ///< Of all plies on the way here.
    /// The move that last decided a position with as many stones, by the side to move.
    std::vector<Cell> killers_;
    StopCondition stop_;
    std::uint64_t nodes_ = 0;
    std::uint64_t nodes_left_ = 0;
};

}  // namespace zeno
