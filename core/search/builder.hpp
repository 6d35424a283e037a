#pragma once

#include <deque>

#include "core/search/allocator.hpp"
#include "core/search/limits.hpp"

namespace zeno {

/// Grows the table from one root, best first. Each thread has a builder of its own.
///
/// A budget of positions is sent down from the root. Every position on the way spends it on the
/// move that is furthest below its share, or on rating one more move, and then takes its own
/// rating from its moves'.
class Builder {
public:
    /// A leader and its helpers work on the table at the same time.
    enum class Role : std::uint8_t { alone, leader, helper };

    Builder(const Position& position, const Model& model, Table& table, const Allocator& allocator,
            const Limits& limits, Quota& quota, const StopCondition& stop, Role role);
    Builder(const Builder&) = delete;
    Builder& operator=(const Builder&) = delete;

    /// Adds a few positions: more as the root's effort grows, unless it is stopped.
    void step();
    /// Whether a step would do nothing, because it is stopped or the root is proved.
    [[nodiscard]] bool is_done() const { return work_.is_stopped() || root().is_proved(); }

    /// Gives the complete search by fours so many nodes at the root.
    void probe_root_by_fours(std::uint64_t nodes);
    /// The same for the prover with quiet moves.
    void probe_root_quietly(std::uint64_t nodes);
    /// Looks for ever shorter wins at a won root, with up to so many nodes for each.
    void shorten_win(std::uint64_t nodes);

    [[nodiscard]] const Node& root() const { return nodes_.front(); }
    /// Whether the table had a proof for the root when the search began.
    [[nodiscard]] bool was_root_proved() const { return was_root_proved_; }
    /// The board stands at the root between steps.
    [[nodiscard]] Workspace& workspace() { return work_; }

private:
    void load_root(const Limits& limits);
    void spend(Node& node, std::uint64_t budget);
    void serve_neediest(Node& node, std::uint64_t budget);
    void probe(Node& node, std::uint64_t effort_before);
    void add_stored_win(Node& node);
    void rate_next_move(Node& node);
    [[nodiscard]] Stats rate(Key key);
    [[nodiscard]] Stats grow(Key key, const Entry& entry, const Summary& summary,
                             std::uint64_t budget);
    [[nodiscard]] Stats revisit(const Child& child, std::uint64_t budget);
    /// Passes a node's best move on to other positions, as a killer and as history.
    void share_best_move(Node& node, const Entry& grown, std::uint64_t effort_before);

    [[nodiscard]] Node& next_node();

    Workspace work_;
    const Allocator& allocator_;
    bool shares_table_;
    bool probes_root_;
    bool stores_root_ = true;
    bool was_root_proved_ = false;

    std::deque<Node> nodes_;  ///< One for each ply below the root, reused.
    std::size_t ply_ = 0;
};

}  // namespace zeno
