#include "core/search/allocator.hpp"

#include <algorithm>

#include "core/position/fixed_log.hpp"

namespace zeno {
namespace {

/// Visiting a leaf costs too much to rate only one of its moves.
constexpr std::uint64_t least_grant = 2;
constexpr Rating max_lead = 2 * rating_logit;
/// Beyond this, a position is as good as decided.
constexpr Rating max_rating = 3 * rating_logit;
constexpr Log least_rank_cost{16};
/// A gap counts in full at the first effort, and ever more up to the second.
constexpr Log usual_gap_effort = 2 * doubling;
constexpr Log most_gap_effort = 8 * doubling;
/// A position matures between these efforts. The games that tune it seldom pass the second.
constexpr Log maturing_from = 6 * doubling;
constexpr Log maturing_to = 14 * doubling;
/// Under `halving`, by how much a move must beat one with twice its effort to outrank it.
constexpr Rating margin_to_overtake{24};

Policy best_policy(const std::vector<Child>& children) {
    return std::ranges::max_element(children, {}, &Child::policy)->policy;
}

/// Whether a pass would lose to a three or a four-three.
bool is_threatened(const Summary& summary) {
    return (summary.enemy & (threat::open_four | threat::four_three)) != 0;
}

bool has_attack(Threats threats) {
    return (threats & (threat::double_three | threat::chain)) != 0;
}

Rating lead_of(const Node& node) {
    return std::clamp(node.lead, -max_lead, max_lead);
}

/// With effort the moves' ratings become surer, and the policy has less to add to them.
Log maturity_of(const Node& node) {
    return std::clamp(fixed_log(node.effort), maturing_from, maturing_to) - maturing_from;
}

}  // namespace

Rating Allocator::leaf_rating(const Summary& summary) const {
    // A move that is overrated gets effort and is corrected, but an underrated one is not.
    const Rating discount =
        is_threatened(summary)
            ? Rating{tuning_.leaf_threatened} +
                  std::clamp(summary.rating, -max_rating, max_rating) *
                      Rating{tuning_.leaf_rating} / rating_logit
            : ((has_attack(summary.own) ? 1 : 0) + (has_attack(summary.enemy) ? 1 : 0)) *
                  Rating{tuning_.leaf_attack};
    return open_rating(summary.rating - discount);
}

bool Allocator::wants_next_move(const Node& node, bool is_root) const {
    return node.has_waiting() &&
           (node.open.empty() || fixed_log(node.effort) >= opening_threshold(node, is_root));
}

Log Allocator::opening_threshold(const Node& node, bool is_root) const {
    const Policy policy_gap =
        std::max(best_policy(node.open) - node.next_waiting().policy, Policy{});
    const Rating surprise = std::max(node.summary.rating - node.best_open_rating(), Rating{});
    const Log open_count = fixed_log(node.open.size());
    const Log policy_cost = Log{tuning_.open_policy} + power(open_count, tuning_.open_late);
    const Log base{tuning_.open_base + (is_threatened(node.summary) ? tuning_.open_threatened : 0) -
                   (is_root ? tuning_.open_root : 0)};
    const Log by_policy = base + power(open_count, tuning_.open_power) +
                          policy_gap * policy_cost / policy_logit +
                          power(node.summary.uncertainty, tuning_.open_uncertain) +
                          lead_of(node) * Log{tuning_.open_lead} / rating_logit -
                          surprise * Log{tuning_.open_surprise} / rating_logit -
                          power(maturity_of(node), tuning_.mature_open);
    const Log by_tail = Log{tuning_.tail_open} + open_count - tail_gain(node);
    return has_tail(node) ? std::min(by_policy, by_tail) : by_policy;
}

Rating Allocator::merit(const Child& child) const {
    const bool holds_rank = allocation_ == Allocation::halving;
    return rating_of(child) +
           (holds_rank ? child.log_effort * margin_to_overtake / doubling : Rating{});
}

void Allocator::rank(Node& node) const {
    std::vector<Child>& open = node.open;
    // An insertion sort, because the order seldom changes between two calls.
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

Allocator::Taper Allocator::taper_of(const Node& node) const {
    // The side that is ahead needs one good move, and the other must look for a way out.
    const Rating rating = std::clamp(node.open.front().standing, -max_rating, max_rating);
    const Log rank_cost =
        Log{tuning_.rank_cost + (is_threatened(node.summary) ? tuning_.rank_threatened : 0)} +
        rating * Log{tuning_.rank_rating} / rating_logit +
        lead_of(node) * Log{tuning_.rank_lead} / rating_logit -
        power(node.open.front().uncertainty, tuning_.rank_uncertain);
    const Log maturity = maturity_of(node);
    return {.rank_cost = std::max(rank_cost, least_rank_cost),
            .policy_cost =
                std::max(Log{tuning_.share_policy} - power(maturity, tuning_.mature_policy), Log{}),
            .gap_power = tuning_.gap_power + power(maturity, tuning_.mature_gap).count()};
}

Log Allocator::cost(const Node& node, const Taper& taper, std::size_t rank) const {
    const Child& first = node.open.front();
    const Child& child = node.open[rank];
    switch (allocation_) {
        case Allocation::halving:
            return static_cast<int>(rank) * doubling;
        case Allocation::squared:
            return 2 * (log_of_long_odds(child.standing) - log_of_long_odds(first.standing));
        case Allocation::tapered:
            break;
    }
    return static_cast<int>(rank) * taper.rank_cost +
           power(gap_cost(first, child), taper.gap_power) +
           (first.policy - child.policy) * taper.policy_cost / policy_logit +
           power(first.uncertainty - child.uncertainty, tuning_.share_uncertain);
}

Log Allocator::gap_cost(const Child& first, const Child& child) const {
    const Log extra_effort = std::min(child.log_effort, most_gap_effort) - usual_gap_effort;
    // The scale stands for the rating's error, which falls with effort.
    const Log error = gap_scale_ - power(extra_effort, tuning_.gap_effort) +
                      power(child.uncertainty - first.uncertainty, tuning_.gap_uncertain);
    const std::uint64_t scale = fixed_exp(std::max(error, doubling));
    const Rating gap = first.standing - child.standing;
    return fixed_log(scale + gap.count()) - fixed_log(scale);
}

bool Allocator::has_tail(const Node& node) const {
    return allocation_ == Allocation::tapered && fixed_log(node.effort) >= Log{tuning_.tail_from};
}

Log Allocator::tail_gain(const Node& node) const {
    return Log{node.may_refute ? tuning_.tail_refute : 0};
}

Log Allocator::tail_cost(const Node& node, std::size_t rank, bool is_forcing) const {
    return Log{tuning_.tail_cost - (is_forcing ? tuning_.tail_forcing : 0)} + fixed_log(rank) -
           tail_gain(node);
}

std::size_t Allocator::neediest(Node& node) const {
    if (node.open.size() == 1) {
        return 0;
    }
    rank(node);
    // Effort over share, as a logarithm.
    const bool is_capped = has_tail(node);
    const Taper taper = taper_of(node);
    std::size_t neediest = 0;
    Log least_served = node.open.front().log_effort;
    for (std::size_t i = 1; i < node.open.size(); ++i) {
        const Child& child = node.open[i];
        const Log full = cost(node, taper, i);
        const Log served =
            child.log_effort +
            (is_capped ? std::min(full, tail_cost(node, i, child.is_forcing)) : full);
        if (served < least_served) {
            neediest = i;
            least_served = served;
        }
    }
    return neediest;
}

std::uint64_t Allocator::grant(std::uint64_t effort) const {
    return std::max(fixed_exp(power(fixed_log(effort), tuning_.grant_power)), least_grant);
}

std::uint64_t Allocator::four_nodes(const Node& node, bool is_root) const {
    const Log effort = fixed_log(node.effort);
    if ((node.summary.own & threat::four) == 0 || (!is_root && effort < Log{tuning_.fours_from})) {
        return 0;
    }
    return fixed_exp(
        std::max(effort - Log{is_root ? tuning_.fours_root_cost : tuning_.fours_cost}, Log{}));
}

std::uint64_t Allocator::probe_nodes(const Node& node, bool is_root) const {
    const Log effort = fixed_log(node.effort);
    // In a calm position a probe mostly gives up at once, so it costs little to try early.
    const Log first =
        Log{tuning_.probe_from} + power(node.summary.uncertainty, tuning_.probe_uncertain);
    if (effort < first) {
        return 0;
    }
    const Rating rating =
        node.open.empty() ? Rating{} : std::min(node.best_open_rating(), max_rating);
    const Log nodes =
        rating * Log{tuning_.probe_rating} / rating_logit +
        (is_root ? effort - Log{tuning_.probe_root_cost}
                 : first - Log{tuning_.probe_cost} + power(effort - first, tuning_.probe_power));
    return nodes < Log{} ? 0 : fixed_exp(nodes);
}

std::uint64_t Allocator::first_probe_nodes(const Node& parent, Stats position) const {
    if (position.score.is_proved()) {
        return 0;
    }
    // Such a position is mostly won by threats, which costs far less to prove than to build on.
    const Rating hope = position.score.rating() +
                        position.uncertainty * Rating{tuning_.probe_sure_uncertain} / doubling;
    if (hope >= Rating{tuning_.probe_sure}) {
        return tuning_.probe_sure_nodes;
    }
    // Where most moves have lost, the next one probably loses in the same way.
    const bool keeps_losing =
        std::ssize(parent.proved) >= tuning_.probe_lost * (std::ssize(parent.open) + 1);
    return keeps_losing ? tuning_.probe_lost_nodes : 0;
}

network::Verdict Allocator::back_up(Node& node) const {
    const network::Verdict own{node.summary.rating, node.summary.uncertainty};
    if (node.open.empty()) {
        return own;
    }
    std::swap(node.open.front(), *std::ranges::max_element(node.open, {}, rating_of));
    const Rating best = rating_of(node.open.front());
    // A move with effort through other parents counts for no more than this position's effort.
    const Log most_effort = fixed_log(node.effort);
    const Log logit_cost = std::max(
        Log{tuning_.mean_gap} - power(node.open.front().uncertainty, tuning_.mean_uncertain),
        Log{});
    std::int64_t weights = 0;
    std::int64_t gaps = 0;
    std::int64_t uncertainties = 0;
    const auto weigh = [&](network::Verdict verdict, Log effort, Log extra_cost) {
        const Rating gap = best - verdict.rating;
        const Log cost = power(std::max(most_effort - effort, Log{}), tuning_.mean_power) +
                         std::max(gap, Rating{}) * logit_cost / rating_logit + extra_cost;
        const std::int64_t weight = fraction(std::max(cost, Log{}));
        weights += weight;
        gaps += weight * gap.count();
        uncertainties += weight * verdict.uncertainty.count();
    };
    for (const Child& child : node.open) {
        weigh({rating_of(child), child.uncertainty}, child.log_effort, Log{});
    }
    // The static rating knows nothing of a four on the board.
    if ((node.summary.enemy & threat::five) == 0) {
        // In a sharp position the first few moves say little, since the one that counts may be
        // missing.
        const bool is_free = !is_threatened(node.summary);
        // The bonus makes up for the mean, which lies below the best move.
        weigh({own.rating + Rating{is_free ? tuning_.static_bonus : 0}, own.uncertainty}, Log{},
              Log{(is_free ? 0 : tuning_.static_threatened) - tuning_.static_weight} -
                  power(own.uncertainty, tuning_.static_uncertain));
    }
    const auto mean = [&](std::int64_t sum) {
        return static_cast<int>(sum / std::max<std::int64_t>(weights, 1));
    };
    Rating rating = open_rating(best - Rating{mean(gaps)});
    if (!node.proved.empty() && best_policy(node.proved) > best_policy(node.open)) {
        rating = open_rating(rating - Rating{tuning_.mean_refuted});
    }
    const Child* proved = node.best_proved();
    const bool can_draw = proved != nullptr && proved->score.is_draw();
    return {can_draw ? std::max(rating, Rating{}) : rating, Log{mean(uncertainties)}};
}

void Allocator::sort_by_merit(std::vector<Child>& open) const {
    if (open.empty()) {
        return;
    }
    const Log enough = std::ranges::max_element(open, {}, &Child::log_effort)->log_effort -
                       Log{tuning_.trust_cost};
    std::ranges::stable_sort(open, std::greater{}, [&](const Child& child) {
        return std::pair{child.log_effort >= enough,
                         merit(child) + child.log_effort * Rating{tuning_.trust_points} / doubling};
    });
}

}  // namespace zeno
