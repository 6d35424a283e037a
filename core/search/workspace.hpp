#pragma once

#include <atomic>
#include <cstdint>
#include <optional>

#include "core/board/board.hpp"
#include "core/proof/move_list.hpp"
#include "core/rating/rater.hpp"
#include "core/search/limits.hpp"
#include "core/search/quota.hpp"
#include "core/table/table.hpp"

namespace zeno {

struct WorkCounts {
    std::uint64_t positions = 0;
    std::uint64_t probe_nodes = 0;
    std::uint64_t moves_made = 0;
    std::uint64_t places_filled = 0;  ///< In the table.
};

/// When a thread must stop, whatever it is doing.
struct Brakes {
    std::optional<Clock::time_point> deadline;
    Quota& quota;
    const std::atomic<bool>* stop = nullptr;
};

/// What one thread works with: its own board, the shared table, and an account of its work.
class Workspace {
public:
    Workspace(const Position& position, const Model& model, Table& table, const Brakes& brakes);
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;

    [[nodiscard]] const Table& table() const { return table_; }
    Table::Brief store(Key key, const Entry& entry);
    /// The entry of the board's position, proved by the move if there is one.
    [[nodiscard]] Entry proved_entry(Key key, Score score, Cell move) const;
    /// A five, or a quick win by fours, for the side to move.
    [[nodiscard]] std::optional<FourWin> quick_win(const Summary& summary);

    /// Like `list_moves`, in the order of the rater's policy.
    [[nodiscard]] MoveList ranked_moves(const Summary& summary, int count);

    // Counting work also looks at the brakes.
    void count_position();
    void count_probe_node();
    void count_move() { ++counts_.moves_made; }
    [[nodiscard]] std::uint64_t positions() const { return counts_.positions; }
    [[nodiscard]] std::uint64_t position_limit() const { return brakes_.quota.total(); }
    [[nodiscard]] WorkCounts counts() const;
    [[nodiscard]] bool is_braked() const { return is_braked_; }

    Board board;
    FourSearch fours;
    Rater rater;

private:
    void check_brakes();

    Table& table_;
    Brakes brakes_;
    WorkCounts counts_;
    std::uint64_t next_check_ = 0;
    std::uint64_t positions_claimed_;
    bool is_braked_;
};

}  // namespace zeno
