#include "tournaments/training/data/features.hpp"

#include <algorithm>

#include "core/proof/move_list.hpp"
#include "core/rating/model.hpp"

namespace zeno::tournaments {
namespace {

/// Features do not depend on the weights, but a board needs some.
const Model& any_model(Rule rule) {
    static const Model renju{Weights::built_in(), Rule::renju};
    static const Model without_fouls{Weights::built_in(), Rule::freestyle};
    return rule == Rule::renju ? renju : without_fouls;
}

}  // namespace

Features features_of(const Position& position) {
    Board board{position, any_model(position.rule()).linear};
    FourSearch fours{board.lines()};
    const Side mover = position.side_to_move();
    const Summary summary = board.summary();
    const CellList listed = (summary.own & threat::five) != 0
                                ? board.cells_with(mover, threat::five)
                                : list_moves(board, fours, summary, max_cells).moves;
    CellSet is_listed;
    std::ranges::for_each(listed, [&](Cell cell) { is_listed.insert(cell); });

    Features features;
    for (Cell cell = 0; cell < board.area(); ++cell) {
        features.looks.push_back(state_for(mover, board.state(cell)));
        if (board.is_empty(cell)) {
            features.cells.push_back(
                {position.size().point_at(cell),
                 static_cast<std::uint16_t>(board.pattern(cell, mover).code()),
                 static_cast<std::uint16_t>(board.pattern(cell, opponent(mover)).code()),
                 is_listed.contains(cell)});
        }
    }
    features.mover_threats = summary.own;
    features.waiter_threats = summary.enemy;
    features.is_rated = ((summary.own | summary.enemy) & threat::five) == 0 &&
                        !fours.find(mover, board.cells_with(mover, threat::four));
    return features;
}

}  // namespace zeno::tournaments
