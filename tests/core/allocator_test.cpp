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
        child.set({child.score.for_parent(), child.effort + 1, child.uncertainty});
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
    return Allocator{Allocation::tapered, Tuning{}}.back_up(node).rating.count();
}

/// When a search with a target of 100 ms stops, if its moves are `early` until 50 ms and then
/// `late`. It finds them as `inherited`.
std::chrono::milliseconds stop_time(const Node& early, const Node& late, int stones = 10,
                                    const Node& inherited = node_with({{0}})) {
    Position position{{}, Rule::freestyle};
    for (int index = 0; index < stones; ++index) {
        position.set(position.size().point_at(index), Stone::dead);
    }
    const Tuning tuning;
    EarlyStop stop{{100ms, 1000ms}, tuning, position};
    auto time = 0ms;
    REQUIRE_FALSE(stop.is_due(inherited.open, time));
    while (!stop.is_due(time < 50ms ? early.open : late.open, time)) {
        ++time;
    }
    return time;
}

template <typename A, typename B>
constexpr bool can_add = requires(A a, B b) {
    a + b;
};

}  // namespace

static_assert(can_add<Rating, Rating> && !can_add<Rating, Log> && !can_add<Policy, int>);
static_assert(2 * rating_logit * doubling / rating_logit == 2 * doubling);

TEST_CASE("halving gives each rank half the effort of the one before, and the default about 5/6") {
    const Node equal_moves = node_with({{0}, {0}, {0}, {0}});
    for (const double ratio : effort_ratios(Allocation::halving, equal_moves)) {
        CHECK(ratio == doctest::Approx(0.5).epsilon(0.01));
    }
    for (const double ratio : effort_ratios(Allocation::tapered, equal_moves)) {
        CHECK(ratio == doctest::Approx(5.0 / 6).epsilon(0.03));
    }
}

TEST_CASE("a rating gap cuts a share, except under halving") {
    const Node node = node_with({{0}, {-points_per_logit}});
    CHECK(effort_ratios(Allocation::halving, node)[0] == doctest::Approx(0.5).epsilon(0.01));
    CHECK(effort_ratios(Allocation::tapered, node)[0] < 0.1);
    // The chances are 0.5 and 0.269.
    CHECK(effort_ratios(Allocation::squared, node)[0] == doctest::Approx(0.289).epsilon(0.01));
}

TEST_CASE("the side that is ahead keeps to its first move, and the other spreads its effort") {
    const auto second_share = [](int points, int lead) {
        Node node = node_with({{points}, {points}});
        node.lead = Rating{lead};
        return effort_ratios(Allocation::tapered, node)[0];
    };
    const double level = second_share(0, 0);
    CHECK(second_share(points_per_logit, 0) < 0.8 * level);
    CHECK(second_share(0, points_per_logit) < 0.8 * level);
    for (const double behind : {second_share(-2000, 0), second_share(0, -2000)}) {
        CHECK(behind > level);
        CHECK(behind < 1);
    }
}

TEST_CASE("of two moves that rate alike, the one with more policy gets more effort") {
    Node node = node_with({{0}, {0}});
    node.open[1].policy = 2 * policy_logit;
    CHECK(effort_ratios(Allocation::tapered, node)[0] > 1.5);
    CHECK(effort_ratios(Allocation::halving, node)[0] < 1);
}

TEST_CASE("an uncertain move gets more effort than a sure one, and the more so across a gap") {
    const auto gain = [](Allocation allocation, int points) {
        Node node = node_with({{0}, {points}});
        const double sure = effort_ratios(allocation, node)[0];
        node.open[1].uncertainty = doubling;
        return effort_ratios(allocation, node)[0] / sure;
    };
    CHECK(gain(Allocation::tapered, 0) > 1.5);
    CHECK(gain(Allocation::tapered, -50) > 1.1 * gain(Allocation::tapered, 0));
    CHECK(gain(Allocation::halving, 0) == 1);
}

TEST_CASE("a position takes its uncertainty from the moves that give it its rating") {
    Node node = node_with({{0, 1000}, {-900, 10}});
    node.open[0].uncertainty = doubling;
    node.open[1].uncertainty = node.summary.uncertainty = -doubling;
    const Log uncertainty = Allocator{Allocation::tapered, Tuning{}}.back_up(node).uncertainty;
    CHECK(uncertainty.count() == doctest::Approx(doubling.count()).epsilon(0.05));
}

TEST_CASE("a sharp position keeps closer to its static rating when its first move disappoints") {
    Node sharp = node_with({{-200, 8}});
    sharp.summary.uncertainty = doubling;
    CHECK(backed_up(sharp, 0) > backed_up(node_with({{-200, 8}}), 0) + 10);
}

TEST_CASE("a sharp leaf is rated hopefully for the side that moved") {
    const Allocator allocator{Allocation::tapered, Tuning{}};
    const auto leaf = [&](int points, Threats own, Threats enemy) {
        return allocator.leaf_rating({Rating{points}, own, enemy}).count();
    };
    CHECK(leaf(100, threat::open_three, threat::four) == 100);
    CHECK(leaf(100, threat::chain, 0) < 100);
    CHECK(leaf(100, threat::chain, threat::double_three) < leaf(100, threat::chain, 0));
    CHECK(leaf(100, 0, threat::open_four) < leaf(100, threat::chain, threat::double_three));
    CHECK(leaf(-max_open_rating, 0, threat::open_four) == -max_open_rating);
}

TEST_CASE("the static rating's bonus lifts a mean, but not beyond the ratings' range") {
    Node node = node_with({{0}});
    CHECK(backed_up(node, 0) > 0);
    CHECK(backed_up(node_with({{max_open_rating}}), max_open_rating) == max_open_rating);
    node.summary.enemy = threat::open_four;
    CHECK(backed_up(node, 0) == 0);

    Tuning negative;
    negative.static_bonus = -200;
    Node hopeless = node_with({{-max_open_rating}});
    hopeless.summary.rating = Rating{-max_open_rating};
    CHECK(Allocator{Allocation::tapered, negative}.back_up(hopeless).rating ==
          Rating{-max_open_rating});
}

TEST_CASE("a gap counts for more with the effort behind it") {
    const Allocator allocator{Allocation::tapered, Tuning{}};
    const auto neediest = [&](Node node) { return allocator.neediest(node); };
    CHECK(neediest(node_with({{0, 6}, {-50, 1}})) == 1);
    CHECK(neediest(node_with({{0, 600}, {-50, 100}})) == 0);
}

TEST_CASE("in a mature position a gap counts for more, and the policy for less") {
    const Allocator allocator{Allocation::tapered, Tuning{}};
    // The effort up to which the second move is served before a first with 10,000.
    const auto second_effort = [&](int points, Policy policy, std::uint64_t effort) {
        Node node = node_with({{0, 10'000}, {points, 256}});
        node.effort = effort;
        node.open[1].policy = policy;
        while (allocator.neediest(node) == 1) {
            node.open[1].set({node.open[1].score.for_parent(), node.open[1].effort + 1});
        }
        return node.open[1].effort;
    };
    CHECK(second_effort(-40, {}, 16'384) < second_effort(-40, {}, 64));
    CHECK(second_effort(0, -policy_logit, 16'384) > second_effort(0, -policy_logit, 64));
    CHECK(second_effort(-40, {}, 1'000'000) == second_effort(-40, {}, 16'384));
}

TEST_CASE("a move that rates far worse is not starved, and a forcing one even less") {
    Node node = node_with({{0}, {-2000}});
    const double quiet = effort_ratios(Allocation::tapered, node)[0];
    CHECK(quiet > 0.004);
    CHECK(quiet < 0.012);
    node.open[1].is_forcing = true;
    CHECK(effort_ratios(Allocation::tapered, node)[0] > 2 * quiet);
}

TEST_CASE("a poor reply to the move to be played gets more effort than one elsewhere") {
    Node node = node_with({{0}, {-2000}});
    const double elsewhere = effort_ratios(Allocation::tapered, node)[0];
    node.may_refute = true;
    CHECK(effort_ratios(Allocation::tapered, node)[0] > 2 * elsewhere);
}

TEST_CASE("a backed-up rating follows the moves with effort, and not one lucky leaf") {
    CHECK(backed_up(node_with({{120, 1000}}), 120) == 120);
    CHECK(backed_up(node_with({{120, 10'000}}), -400) == 120);
    CHECK(backed_up(node_with({{120, 1000}, {-900, 1000}}), 120) == 120);
    const int with_lucky_leaf = backed_up(node_with({{0, 1000}, {100, 1}}), 0);
    CHECK(with_lucky_leaf >= 0);
    CHECK(with_lucky_leaf < 10);
    CHECK(backed_up(node_with({{0, 1000}, {100, 1000}}), 0) > 70);
}

TEST_CASE("a position with a drawn move is rated no worse than a draw") {
    Node node = node_with({{-500, 50}});
    CHECK(backed_up(node, -500) < -490);
    node.proved.emplace_back().set({Score::draw(), 1});
    CHECK(backed_up(node, -500) == 0);
}

TEST_CASE("the move to play is the best-rated of those with enough effort") {
    Node node = node_with({{0, 1000}, {300, 2}, {60, 400}});
    Allocator{Allocation::tapered, Tuning{}}.sort_by_merit(node.open);
    CHECK(node.open[0].cell == 2);
    CHECK(node.open[2].cell == 1);
}

TEST_CASE("a search saves time on a clear move and a dead draw, and spends it in doubt") {
    const Node usual = node_with({{0, 500}, {-20, 500}});
    const auto usual_time = stop_time(usual, usual);
    CHECK(usual_time >= 80ms);
    CHECK(usual_time <= 130ms);

    const Node clear = node_with({{0, 990}, {-300, 10}});
    CHECK(stop_time(clear, clear) < usual_time / 2);
    CHECK(stop_time(usual, usual, 100) < stop_time(usual, usual, 70) * 2 / 3);
    CHECK(stop_time(usual, node_with({{-150, 500}, {-170, 500}})) > usual_time * 2);

    Node doubtful = node_with({{0, 300}, {-20, 700}});
    CHECK(stop_time(doubtful, doubtful) > usual_time);
}

TEST_CASE("a search spends more on a sharp position than on a calm one") {
    const auto time_at = [](Log uncertainty) {
        Node node = node_with({{0, 500}, {-20, 500}});
        node.open[0].uncertainty = uncertainty;
        return stop_time(node, node);
    };
    CHECK(time_at(doubling) > time_at(Log{}) * 3 / 2);
    CHECK(time_at(-doubling) < time_at(Log{}) * 2 / 3);
}

TEST_CASE("a search spends more near the game's decision, and less on what was searched before") {
    const Node usual = node_with({{0, 500}, {-20, 500}});
    const auto usual_time = stop_time(usual, usual);
    for (const int points : {-300, 300}) {
        const Node uneven = node_with({{points, 500}, {points - 20, 500}});
        CHECK(stop_time(uneven, uneven) > usual_time * 3 / 2);
    }
    CHECK(stop_time(usual, usual, 50) > usual_time * 3 / 2);
    const Node leading = node_with({{0, 500}, {-200, 500}});
    CHECK(stop_time(leading, leading) < usual_time * 2 / 3);
    CHECK(stop_time(usual, usual, 10, usual) < usual_time * 2 / 3);
}

}  // namespace zeno::test
