#include "core/search/history.hpp"

#include <algorithm>

#include "core/position/fixed_log.hpp"

namespace zeno {

void learn_best_move(const Node& node, Cell best, const Tuning& tuning, PolicyShifts& shifts) {
    constexpr int certain = 256;
    if (node.open.size() + node.proved.size() < 2) {
        return;
    }
    const auto for_rated = [&](const auto& visit) {
        std::ranges::for_each(node.open, visit);
        std::ranges::for_each(node.proved, visit);
    };
    Policy top;
    for_rated([&](const Child& child) { top = std::max(top, child.policy); });
    const auto weight = [top](const Child& child) {
        return fraction((top - child.policy) * log_of_e / policy_logit);
    };
    int weights = 0;
    for_rated([&](const Child& child) { weights += weight(child); });
    for_rated([&](const Child& child) {
        const int error = (child.cell == best ? certain : 0) - weight(child) * certain / weights;
        const int fading = shifts.shift(child.cell) * tuning.history_decay;
        shifts.add(child.cell, (error * tuning.history_rate - fading) / certain);
    });
}

}  // namespace zeno
