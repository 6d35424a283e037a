#pragma once

#include "core/position/fixed_log.hpp"
#include "core/search/node.hpp"
#include "core/search/tuning.hpp"

namespace zeno {

/// The builder's rules: which move gets effort next, and what the moves say of a position.
class Allocator {
public:
    Allocator(Allocation allocation, const Tuning& tuning)
        : allocation_(allocation), tuning_(tuning), gap_scale_(fixed_log(tuning.gap_scale)) {}

    [[nodiscard]] const Tuning& tuning() const { return tuning_; }

    /// The rating of a position none of whose moves is rated yet.
    [[nodiscard]] Rating leaf_rating(const Summary& summary) const;
    /// Whether the node has had enough effort to rate its next waiting move.
    [[nodiscard]] bool wants_next_move(const Node& node, bool is_root) const;

    /// Ranks the open moves, and returns the index of the one furthest below its share.
    [[nodiscard]] std::size_t neediest(Node& node) const;
    /// How many positions a move may add before the ranks are looked at again.
    [[nodiscard]] std::uint64_t grant(std::uint64_t effort) const;

    /// The nodes for the complete search by fours, when a position's effort has doubled.
    [[nodiscard]] std::uint64_t four_nodes(const Node& node, bool is_root) const;
    /// The same for the search by threats.
    [[nodiscard]] std::uint64_t probe_nodes(const Node& node, bool is_root) const;
    /// How many that one gets for a new position below the parent, as it was first rated.
    [[nodiscard]] std::uint64_t first_probe_nodes(const Node& parent, Stats position) const;

    /// The rating of an unproved node, and its uncertainty. Its best-rated open move is put first.
    [[nodiscard]] network::Verdict back_up(Node& node) const;

    /// Sorts the open moves for playing: by rating, those searched enough to trust first.
    void sort_by_merit(std::vector<Child>& open) const;

private:
    /// Under `tapered`, how steeply the shares of one position's moves fall.
    struct Taper {
        Log rank_cost;    ///< For each rank.
        Log policy_cost;  ///< For each logit of policy.
        int gap_power;
    };

    /// The effort at which the node rates its next waiting move. It must have an open one.
    [[nodiscard]] Log opening_threshold(const Node& node, bool is_root) const;
    [[nodiscard]] Rating merit(const Child& child) const;
    void rank(Node& node) const;
    [[nodiscard]] Taper taper_of(const Node& node) const;
    /// The logarithm of how much less than the first move the one at `rank` should get.
    [[nodiscard]] Log cost(const Node& node, const Taper& taper, std::size_t rank) const;
    /// Under `tapered`, the part of that for rating worse than the first move, at a power of 1.
    [[nodiscard]] Log gap_cost(const Child& first, const Child& child) const;
    [[nodiscard]] bool has_tail(const Node& node) const;
    [[nodiscard]] Log tail_gain(const Node& node) const;
    /// The most that a move at `rank` may cost, however badly it rates, so that none is starved.
    [[nodiscard]] Log tail_cost(const Node& node, std::size_t rank, bool is_forcing) const;

    Allocation allocation_;
    Tuning tuning_;
    Log gap_scale_;
};

}  // namespace zeno
