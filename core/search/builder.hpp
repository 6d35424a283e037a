#pragma once

#include <atomic>
#include <deque>
#include <optional>

#include "core/search/allocator.hpp"
#include "core/search/limits.hpp"

namespace zeno {

struct WorkCounts {
    std::uint64_t positions = 0;
    std::uint64_t probe_nodes = 0;
    std::uint64_t moves_made = 0;
    std::uint64_t places_filled = 0;  ///< In the table.
};

/// When a builder must stop, whatever it is doing.
struct Brakes {
    std::optional<Clock::time_point> deadline;
    std::uint64_t positions = ~std::uint64_t{0};
    const std::atomic<bool>* stop = nullptr;
};

/// Grows the table from one root, best first. Each thread has a builder of its own.
///
/// A budget of positions is sent down from the root. Every position on the way spends it on the
/// move that is furthest below its share, or on rating one more move, and then takes its own
/// rating from its moves'.
class Builder {
public:
    /// `shares_table` says that other builders work on the table at the same time.
    Builder(const Position& position, const Model& model, Table& table, const Allocator& allocator,
            const Limits& limits, const Brakes& brakes, bool shares_table);
    Builder(const Builder&) = delete;
    Builder& operator=(const Builder&) = delete;

    /// Adds a few positions: more as the root's effort grows, but never past the brakes.
    void step();
    /// Whether a step would do nothing, because of the brakes or a proof.
    [[nodiscard]] bool is_done() const { return is_braked_ || root().is_proved(); }

    [[nodiscard]] const Node& root() const { return nodes_.front(); }
    [[nodiscard]] WorkCounts counts() const;
    /// The board stands at the root between steps.
    [[nodiscard]] const Node::Sources& sources() const { return sources_; }

private:
    void load_root(const Limits& limits);
    void spend(Node& node, std::uint64_t budget);
    void rate_next_move(Node& node);
    [[nodiscard]] Table::Brief rate(Key key);
    [[nodiscard]] Table::Brief grow(Key key, const Entry& entry, const Summary& summary,
                                    std::uint64_t budget);
    [[nodiscard]] Table::Brief revisit(const Child& child, std::uint64_t budget);
    Table::Brief store(Key key, const Entry& entry);
    void check_brakes();

    Board board_;
    FourSearch fours_;
    Table& table_;
    Node::Sources sources_;
    Allocator allocator_;
    Brakes brakes_;
    bool shares_table_;
    bool stores_root_ = true;

    std::deque<Node> nodes_;  ///< One for each ply below the root, reused.
    std::size_t ply_ = 0;
    WorkCounts counts_;
    std::uint64_t next_check_;
    bool is_braked_ = false;
};

}  // namespace zeno
