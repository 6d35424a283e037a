#pragma once

#include "core/rating/policy_shifts.hpp"
#include "core/search/node.hpp"
#include "core/search/tuning.hpp"

namespace zeno {

/// Corrects the policy by what a node has found out. The positions of one search are so alike
/// that a cell which the network underrates in one of them is underrated in most.
///
/// This is one step down the slope of the loss that the policy was trained on, over the node's
/// rated moves. So a best move that the policy expected changes little.
void learn_best_move(const Node& node, Cell best, const Tuning& tuning, PolicyShifts& shifts);

}  // namespace zeno
