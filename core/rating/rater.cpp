#include "core/rating/rater.hpp"

namespace zeno {

Rater::Rater(Board& board, const Model& model)
    : board_(board), external_(model.external_evaluator) {
    if (external_ != nullptr || model.layers(Side::black) == nullptr) {
        return;
    }
    evaluators_.reserve(2);
    for (const Side mover : {Side::black, Side::white}) {
        evaluators_.emplace_back(*model.layers(mover), network::fastest_kernels(),
                                 board.lines().size());
    }
}

const network::Evaluator* Rater::evaluated(const Summary& summary) {
    if (((summary.own | summary.enemy) & threat::five) != 0) {
        return nullptr;
    }
    if (evaluators_.empty()) {
        if (external_ != nullptr) {
            external_->evaluate(board_, summary);
        }
        return external_;
    }
    const int mover = index_of(board_.side_to_move());
    if (keys_seen_[mover] != board_.keys().plain_key()) {
        keys_seen_[mover] = board_.keys().plain_key();
        evaluators_[mover].evaluate(board_, summary);
    }
    return &evaluators_[mover];
}

Summary Rater::rated(Summary summary) {
    if (const network::Evaluator* network = evaluated(summary)) {
        summary.rating = Rating{network->rating()};
    }
    return summary;
}

Policy Rater::policy(Cell cell, const Summary& summary) {
    const network::Evaluator* network = evaluated(summary);
    if (network == nullptr) {
        return board_.policy(cell);
    }
    return policy_of(shifts().applied(cell, network->policy_score(cell)));
}

void Rater::sort_by_policy(CellList& cells, const Summary& summary) {
    const network::Evaluator* network = cells.size() > 1 ? evaluated(summary) : nullptr;
    if (network == nullptr) {
        board_.sort_by_policy(cells);
        return;
    }
    for (const Cell cell : cells) {
        policies_[cell] = shifts().applied(cell, network->policy_score(cell));
    }
    board_.sort_by_policy(cells, policies());
}

CellList Rater::best_cells(int count, const Summary& summary) {
    const network::Evaluator* network = evaluated(summary);
    if (network == nullptr) {
        return board_.best_cells(count);
    }
    network->write_policy_scores(board_, policies_.data());
    const PolicyShifts& learned = shifts();
    for (Cell cell = 0, area = board_.area(); cell < area; ++cell) {
        policies_[cell] = learned.applied(cell, policies_[cell]);
    }
    return board_.best_cells(count, policies());
}

}  // namespace zeno
