#include "core/time/time_budget.hpp"

#include <doctest/doctest.h>

namespace zeno::test {

using namespace std::chrono_literals;

namespace {

TimeBudget budget_for(const GameClock& clock, const Position& position = {{}, Rule::freestyle}) {
    const std::optional<TimeBudget> budget = plan_time(clock, position);
    REQUIRE(budget);
    return budget.value_or(TimeBudget{});
}

}  // namespace

TEST_CASE("a move takes most of its turn, and no clock is no limit") {
    CHECK(budget_for({200ms, std::nullopt}).limit > 180ms);
    CHECK(budget_for({200ms, std::nullopt}).limit < 200ms);
    CHECK_FALSE(plan_time({}, {{}, Rule::freestyle}));
}

TEST_CASE("a clock at zero or below gives no time, and a huge one does not overflow") {
    CHECK(budget_for({0ms, 1000s}).limit == 0ms);
    CHECK(budget_for({5s, -3s}).limit == 0ms);
    const auto most = std::chrono::milliseconds::max();
    CHECK(budget_for({most, most}).target > 1h);
}

TEST_CASE("an empty board gets little time, and renju's last moves before the draw get the rest") {
    const auto target_at = [](int stones, Rule rule) {
        Position position{{}, rule};
        for (int index = 0; index < stones; ++index) {
            position.play(position.size().point_at(index));
        }
        return budget_for({std::nullopt, 100s}, position).target;
    };
    CHECK(target_at(0, Rule::freestyle) < target_at(2, Rule::freestyle) / 4);
    CHECK(target_at(196, Rule::renju) > 3 * target_at(196, Rule::freestyle));
    CHECK(target_at(202, Rule::renju) == target_at(202, Rule::freestyle));
}

TEST_CASE(
    "a game clock lasts to the last cell, even if every move takes its limit and some stall") {
    Position position{{20, 20}, Rule::freestyle};
    std::chrono::microseconds left = 2s;
    for (int index = 0; index < position.size().area(); ++index) {
        if (position.side_to_move() == Side::black) {
            const auto whole_ms = std::chrono::floor<std::chrono::milliseconds>(left);
            left -= budget_for({std::nullopt, whole_ms}, position).limit + 500us;
            left -= index % 40 == 0 ? 50ms : 0ms;
        }
        position.play(position.size().point_at(index));
    }
    CHECK(left > 0ms);
}

}  // namespace zeno::test
