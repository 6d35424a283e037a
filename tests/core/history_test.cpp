#include "core/search/history.hpp"
#include "core/rating/model.hpp"

#include <doctest/doctest.h>

#include "core/rating/rater.hpp"
#include "core/rating/weights.hpp"

namespace zeno::test {
namespace {

/// Its open moves are the cells 0, 1, 2 and so on.
Node node_with_policies(std::initializer_list<int> policies) {
    Node node;
    for (const int policy : policies) {
        Child& child = node.open.emplace_back();
        child.cell = static_cast<Cell>(node.open.size() - 1);
        child.policy = Policy{policy};
    }
    return node;
}

}  // namespace

TEST_CASE("an unexpected best move gains policy from the expected one, and others keep theirs") {
    const Node node = node_with_policies({100, 100 - 3 * policy_per_logit});
    PolicyShifts surprised;
    learn_best_move(node, 1, Tuning{}, surprised);
    PolicyShifts confirmed;
    learn_best_move(node, 0, Tuning{}, confirmed);
    CHECK(surprised.shift(0) < 0);
    CHECK(surprised.shift(1) > 10 * confirmed.shift(0));
    CHECK(confirmed.shift(0) > 0);
    CHECK(surprised.shift(2) == 0);
}

TEST_CASE("a position with one rated move teaches nothing") {
    PolicyShifts shifts;
    shifts.add(0, 500);
    learn_best_move(node_with_policies({100}), 0, Tuning{}, shifts);
    CHECK(shifts.shift(0) == 500);
}

TEST_CASE("no shift hides an empty cell or overflows a cell score") {
    constexpr CellScore least = 1 << score_policy_shift;
    PolicyShifts shifts;
    for (int update = 0; update < 100; ++update) {
        shifts.add(0, -1000);
        shifts.add(1, 1000);
    }
    CHECK(shifts.applied(0, 1) == least);
    CHECK(shifts.applied(1, UINT8_MAX) == score_policy_mask);
    CHECK(shifts.applied(1, 1) == least * (1 + 4 * policy_per_logit));
}

TEST_CASE("a shift reorders the moves of its own side alone") {
    Position position{Size{}, Rule::freestyle};
    position.play({7, 7});
    position.play({8, 9});
    const Model model{Weights::built_in(), Rule::freestyle};
    Board board{position, model.linear};
    Rater rater{board, model};
    const Summary summary = board.summary();
    CellList cells = rater.best_cells(3, summary);
    const Cell third = cells[2];
    const Policy policy = rater.policy(third, summary);

    rater.shifts().add(third, 30 * PolicyShifts::parts_per_step);
    CHECK(rater.policy(third, summary) == policy + Policy{30});
    CHECK(rater.best_cells(3, summary)[0] == third);
    rater.sort_by_policy(cells, summary);
    CHECK(cells[0] == third);
    const TrialMove move{board, cells[1]};
    CHECK(rater.shifts().shift(third) == 0);
}

}  // namespace zeno::test
