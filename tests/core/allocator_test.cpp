#include "core/search/allocator.hpp"

#include <doctest/doctest.h>

#include <algorithm>

#include "core/position/fixed_log.hpp"
#include "core/search/early_stop.hpp"

namespace zeno::test {
namespace {

using namespace std::chrono_literals;

struct RatedMove {
    int points;
    std::uint64_t effort = 1;
};

/// Its open moves are the cells 0, 1, 2 and so on.
Node node_with(std::initializer_list<RatedMove> moves) {
    Node node;
    for (const RatedMove move : moves) {
        Child& child = node.open.emplace_back();
        child.cell = static_cast<Cell>(node.open.size() - 1);
        child.set({Score::rated(Rating{-move.points}), move.effort});
        node.effort += move.effort;
    }
    return node;
}

/// Each move's effort over that of the one before, after many single positions with unchanging
/// ratings.
std::vector<double> effort_ratios(Allocation allocation, Node node) {
    const Allocator allocator{allocation, Tuning{}};
    for (int position = 0; position < 20'000; ++position) {
        Child& child = node.open[allocator.neediest(node)];
        child.set({child.score.for_parent(), child.effort + 1});
        ++node.effort;
    }
    std::ranges::sort(node.open, {}, &Child::cell);
    std::vector<double> ratios;
    for (std::size_t i = 1; i < node.open.size(); ++i) {
        ratios.push_back(static_cast<double>(node.open[i].effort) /
                         static_cast<double>(node.open[i - 1].effort));
    }
    return ratios;
}

int backed_up(Node node, int static_points) {
    node.summary.rating = Rating{static_points};
    return Allocator{Allocation::tapered, Tuning{}}.back_up(node).count();
}

template <typename A, typename B>
constexpr bool can_add = requires(A a, B b) {
    a + b;
};

}  // namespace

static_assert(can_add<Rating, Rating> && !can_add<Rating, Log> && !can_add<Policy, int>);
static_assert(2 * rating_logit * doubling / rating_logit == 2 * doubling);

TEST_CASE("halving gives each rank half the effort of the one before, and the default about 0.6") {
    const Node equal_moves = node_with({{0}, {0}, {0}, {0}});
    for (const double ratio : effort_ratios(Allocation::halving, equal_moves)) {
        CHECK(ratio == doctest::Approx(0.5).epsilon(0.01));
    }
    for (const double ratio : effort_ratios(Allocation::tapered, equal_moves)) {
        CHECK(ratio == doctest::Approx(0.6).epsilon(0.03));
    }
}

TEST_CASE("a rating gap cuts a share, except under halving") {
    const Node node = node_with({{0}, {-points_per_logit}});
    CHECK(effort_ratios(Allocation::halving, node)[0] == doctest::Approx(0.5).epsilon(0.01));
    CHECK(effort_ratios(Allocation::tapered, node)[0] < 0.1);
    // The chances are 0.5 and 0.269.
    CHECK(effort_ratios(Allocation::squared, node)[0] == doctest::Approx(0.289).epsilon(0.01));
}

TEST_CASE("a backed-up rating follows the moves with effort, and not one lucky leaf") {
    CHECK(backed_up(node_with({{120, 1000}}), 120) == 120);
    CHECK(backed_up(node_with({{120, 10'000}}), -400) == 120);
    CHECK(backed_up(node_with({{120, 1000}, {-900, 1000}}), 120) == 120);
    const int with_lucky_leaf = backed_up(node_with({{0, 1000}, {100, 1}}), 0);
    CHECK(with_lucky_leaf >= 0);
    CHECK(with_lucky_leaf < 10);
    CHECK(backed_up(node_with({{0, 1000}, {100, 1000}}), 0) > 75);
}

TEST_CASE("a position with a drawn move is rated no worse than a draw") {
    Node node = node_with({{-500, 50}});
    CHECK(backed_up(node, -500) == -500);
    node.proved.emplace_back().set({Score::draw(), 1});
    CHECK(backed_up(node, -500) == 0);
}

TEST_CASE("the move to play is the best-rated of those with enough effort") {
    Node node = node_with({{0, 1000}, {300, 2}, {60, 400}});
    Allocator{Allocation::tapered, Tuning{}}.sort_by_merit(node.open);
    CHECK(node.open[0].cell == 2);
    CHECK(node.open[2].cell == 1);
}

TEST_CASE("a search stops at its target, or once a new best move has led for half the time") {
    const TimeBudget budget{100ms, 300ms};
    EarlyStop steady{budget};
    CHECK_FALSE(steady.is_due(7, 1ms));
    CHECK_FALSE(steady.is_due(7, 99ms));
    CHECK(steady.is_due(7, 100ms));

    EarlyStop changing{budget};
    CHECK_FALSE(changing.is_due(7, 1ms));
    CHECK_FALSE(changing.is_due(8, 90ms));
    CHECK_FALSE(changing.is_due(8, 179ms));
    CHECK(changing.is_due(8, 180ms));
}

}  // namespace zeno::test
