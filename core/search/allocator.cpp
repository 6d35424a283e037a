#include "core/search/allocator.hpp"

#include <algorithm>

#include "core/position/fixed_log.hpp"

namespace zeno {
namespace {

/// A leaf is worth a visit only for two moves at once.
constexpr std::uint64_t least_grant = 2;
constexpr int max_lead = 2 * points_per_logit;
constexpr int max_probed_rating = 3 * points_per_logit;
/// Under `halving`, the points by which a move must beat one with twice its effort to outrank it.
constexpr int points_to_overtake = 24;

int best_policy(const std::vector<Child>& children) {
    return std::ranges::max_element(children, {}, &Child::policy)->policy;
}

int points_of(const Child& child) {
    return child.score.points();
}

int best_points(const std::vector<Child>& children) {
    return points_of(*std::ranges::max_element(children, {}, points_of));
}

/// Whether a pass would lose to a three or a four-three.
bool is_threatened(const Node& node) {
    return (node.summary.enemy & (threat::open_four | threat::four_three)) != 0;
}

/// The logarithm of one over the chance to win.
int log_of_long_odds(int points) {
    const int odds = std::abs(points) * doublings_per_logit / points_per_logit;
    return fixed_log(whole + fraction(odds)) - fixed_log(whole) + (points < 0 ? odds : 0);
}

}  // namespace

bool Allocator::wants_next_move(const Node& node, bool is_root) const {
    if (!node.has_waiting() || node.open.empty()) {
        return node.has_waiting();
    }
    const int policy_gap = std::max(best_policy(node.open) - node.next_waiting().policy, 0);
    const int surprise = std::max(node.summary.rating - best_points(node.open), 0);
    const int log_count = fixed_log(node.open.size());
    const int policy_cost = tuning_.open_policy + log_count * tuning_.open_late / doubling;
    const int threshold =
        tuning_.open_base + (is_threatened(node) ? tuning_.open_threatened : 0) +
        std::clamp(node.lead, -max_lead, max_lead) * tuning_.open_lead / points_per_logit +
        log_count * tuning_.open_power / doubling + policy_gap * policy_cost / policy_per_logit -
        surprise * tuning_.open_surprise / points_per_logit - (is_root ? tuning_.open_root : 0);
    return fixed_log(node.effort) >= threshold;
}

int Allocator::merit(const Child& child) const {
    const bool holds_rank = allocation_ == Allocation::halving;
    return points_of(child) + (holds_rank ? child.log_effort * points_to_overtake / doubling : 0);
}

void Allocator::rank(Node& node) const {
    std::vector<Child>& open = node.open;
    // An insertion sort, because the order seldom changes between two looks.
    for (std::size_t i = 0; i < open.size(); ++i) {
        Child child = open[i];
        child.standing = merit(child);
        std::size_t place = i;
        for (; place > 0 && open[place - 1].standing < child.standing; --place) {
            open[place] = open[place - 1];
        }
        open[place] = child;
    }
}

int Allocator::cost(const Node& node, std::size_t rank) const {
    const int first = node.open.front().standing;
    const int standing = node.open[rank].standing;
    switch (allocation_) {
        case Allocation::halving:
            return static_cast<int>(rank) * doubling;
        case Allocation::squared:
            return 2 * (log_of_long_odds(standing) - log_of_long_odds(first));
        case Allocation::tapered:
            break;
    }
    const int log_gap =
        fixed_log(tuning_.gap_scale + first - standing) - fixed_log(tuning_.gap_scale);
    return static_cast<int>(rank) * tuning_.rank_cost + log_gap * tuning_.gap_power / doubling;
}

std::size_t Allocator::neediest(Node& node) const {
    if (node.open.size() == 1) {
        return 0;
    }
    rank(node);
    // Effort over share, as a logarithm. Costs grow with rank, which ends the loop early.
    std::size_t neediest = 0;
    int least_served = node.open.front().log_effort;
    for (std::size_t i = 1; i < node.open.size(); ++i) {
        const int move_cost = cost(node, i);
        if (move_cost >= least_served) {
            break;
        }
        if (const int served = node.open[i].log_effort + move_cost; served < least_served) {
            neediest = i;
            least_served = served;
        }
    }
    return neediest;
}

std::uint64_t Allocator::grant(std::uint64_t effort) const {
    return std::max(fixed_exp(fixed_log(effort) * tuning_.grant_power / doubling), least_grant);
}

std::uint64_t Allocator::probe_nodes(const Node& node, std::uint64_t effort_before,
                                     bool is_root) const {
    const int log_effort = fixed_log(node.effort);
    // Probing only when the effort has doubled makes each probe large enough to get somewhere.
    if (log_effort < tuning_.probe_from || !has_doubled(effort_before, node.effort)) {
        return 0;
    }
    const int growth = (log_effort - tuning_.probe_from) * tuning_.probe_power / doubling;
    const int rating = node.open.empty() ? 0 : std::min(best_points(node.open), max_probed_rating);
    const int log_nodes = rating * tuning_.probe_rating / points_per_logit +
                          (is_root ? log_effort - tuning_.probe_root_cost
                                   : tuning_.probe_from - tuning_.probe_cost + growth);
    return log_nodes < 0 ? 0 : fixed_exp(log_nodes);
}

std::uint64_t Allocator::first_probe_nodes(const Node& parent, Score score) const {
    if (score.is_proved()) {
        return 0;
    }
    // Such a position is mostly won by threats, which costs far less to prove than to build on.
    if (score.points() >= tuning_.probe_sure) {
        return tuning_.probe_sure_nodes;
    }
    // Where most moves have lost, the next one probably loses in the same way.
    const bool keeps_losing =
        std::ssize(parent.proved) >= tuning_.probe_lost * (std::ssize(parent.open) + 1);
    return keeps_losing ? tuning_.probe_lost_nodes : 0;
}

int Allocator::back_up(Node& node) const {
    if (node.open.empty()) {
        return node.summary.rating;
    }
    std::swap(node.open.front(), *std::ranges::max_element(node.open, {}, points_of));
    const int best = points_of(node.open.front());
    // A move that other parents have fed counts for no more than this one's own effort.
    const int most_effort = fixed_log(node.effort);
    std::int64_t weights = 0;
    std::int64_t gaps = 0;
    const auto weigh = [&](int log_effort, int gap, int extra_cost) {
        const int cost = std::max(most_effort - log_effort, 0) * tuning_.mean_power / doubling +
                         std::max(gap, 0) * tuning_.mean_gap / points_per_logit + extra_cost;
        const int weight = fraction(std::max(cost, 0));
        weights += weight;
        gaps += std::int64_t{weight} * gap;
    };
    for (const Child& child : node.open) {
        weigh(child.log_effort, best - points_of(child), 0);
    }
    // The static rating knows nothing of a four on the board.
    if ((node.summary.enemy & threat::five) == 0) {
        weigh(0, best - node.summary.rating,
              (is_threatened(node) ? tuning_.static_threatened : 0) - tuning_.static_weight);
    }
    int rating = best - static_cast<int>(gaps / std::max<std::int64_t>(weights, 1));
    if (!node.proved.empty() && best_policy(node.proved) > best_policy(node.open)) {
        rating = std::max(rating - tuning_.mean_refuted, -max_open_rating);
    }
    const Child* proved = node.best_proved();
    return proved != nullptr && proved->score.is_draw() ? std::max(rating, 0) : rating;
}

void Allocator::sort_by_merit(std::vector<Child>& open) const {
    if (open.empty()) {
        return;
    }
    const int enough =
        std::ranges::max_element(open, {}, &Child::log_effort)->log_effort - tuning_.trust_cost;
    std::ranges::stable_sort(open, std::greater{}, [&](const Child& child) {
        return std::pair{child.log_effort >= enough,
                         merit(child) + child.log_effort * tuning_.trust_points / doubling};
    });
}

}  // namespace zeno
