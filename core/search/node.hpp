#pragma once

#include <cstdint>
#include <vector>

#include "core/proof/move_list.hpp"
#include "core/search/workspace.hpp"

namespace zeno {

/// A move, with what the table says of the position after it.
struct Child {
    Key key;
    std::uint64_t effort = 0;
    Cell cell = no_cell;
    Score score;              ///< For the side that plays the move.
    bool is_forcing = false;  ///< It makes a four or an open three.
    Policy policy;
    Log log_effort;
    Log uncertainty;
    Rating standing;  ///< The rating by which it was last ranked.

    void set(Stats position);
};

[[nodiscard]] inline Rating rating_of(const Child& child) {
    return child.score.rating();
}

/// A position's moves, gathered from the table while the builder visits it. Nothing of a node
/// outlasts the visit but the entry that it leaves.
class Node {
public:
    // The board stands at the node's position in every call that gets it.
    void load(Workspace& work, Key key, const Entry& entry, const Summary& summary);
    /// Loads a root whose only moves are the given ones, whatever is threatened.
    void load_only(Workspace& work, const CellList& moves, const Summary& summary);
    /// Starts a node without moves, to be given a win.
    void reset(Key key, const Summary& summary);
    /// Adds a win that was found elsewhere.
    void add_win(FourWin win);
    /// Picks a few moves at random and puts them among the first, however low their policy.
    void add_noise(Workspace& work, std::uint64_t seed);
    /// Lists further moves until one is waiting or none is left.
    void top_up(Workspace& work);
    /// Reads again what other threads may have changed.
    void refresh(const Table& table);

    [[nodiscard]] bool has_waiting() const { return next_waiting_ < waiting_.size(); }
    [[nodiscard]] const Child& next_waiting() const { return waiting_[next_waiting_]; }
    /// Gives the next waiting move its first rating.
    void open_next(Stats position);
    void update(std::size_t open_index, Stats position);

    /// The best proved move, or null.
    [[nodiscard]] const Child* best_proved() const;
    /// There must be an open move.
    [[nodiscard]] Rating best_open_rating() const;
    /// A move wins, or every move is proved.
    [[nodiscard]] bool is_proved() const { return has_win_ || (open.empty() && !has_waiting()); }
    /// Of a proved node: the result and the move that gets it, which may be a foul or none.
    [[nodiscard]] Child proof() const;
    /// Whether all moves but one are proved to lose.
    [[nodiscard]] bool has_only_move() const;

    /// The entry to store. An unproved node takes the verdict.
    [[nodiscard]] Entry to_entry(const Board& board, network::Verdict verdict) const;

    Key key;
    Summary summary;
    std::uint64_t effort = 0;
    /// The points that the opponent has conceded on the way here by not playing its best moves,
    /// less those of the side to move. With a lead, one good reply is enough.
    Rating lead;
    /// Whether its moves are the replies to the root's best.
    bool may_refute = false;
    /// The best move of the last well-searched position at this ply. It is tried first.
    Cell killer = no_cell;
    std::vector<Child> open;  ///< Rated and unproved.
    std::vector<Child> proved;

private:
    void put_killer_first(Board& board, MoveList& list) const;
    void list_more(Workspace& work);
    void add_moves(Workspace& work, std::span<const Cell> cells);
    void add_rated(const Child& child);
    [[nodiscard]] bool has_child(Key child_key) const;

    std::vector<Child> waiting_;  ///< Unrated, best policy first.
    std::size_t next_waiting_ = 0;
    int listed_count_ = 0;  ///< How many moves were last asked for; 0 if none yet in this visit.
    bool has_more_ = false;
    bool has_win_ = false;
    Cell best_loser_ = no_cell;
    int loser_plies_ = 0;
};

}  // namespace zeno
