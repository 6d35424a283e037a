#include "protocol/session/conditions.hpp"

#include <doctest/doctest.h>

#include "core/time/time_budget.hpp"
#include "protocol/input/arguments.hpp"

namespace zeno::test {
namespace {

using namespace protocol;

using namespace std::chrono_literals;

Conditions told(std::initializer_list<const char*> infos, Conditions conditions = {}) {
    for (const char* info : infos) {
        conditions.set(std::get<command::Info>(parse_info(info).value()));
    }
    return conditions;
}

bool plans_for(const Conditions& conditions, const GameClock& clock) {
    const Position position{{}, Rule::freestyle};
    const TimeBudget planned = conditions.limits(position).time.value();
    const TimeBudget expected = plan_time(clock, position).value();
    return planned.target == expected.target && planned.limit == expected.limit;
}

}  // namespace

TEST_CASE("a search always has some limit") {
    const GameClock fallback{Conditions::default_move_time, {}};
    CHECK(plans_for({}, fallback));
    CHECK(plans_for(told({"timeout_match 0", "time_left 2147483647", "max_node -1"}), fallback));
    const Limits by_nodes = told({"max_node 500"}).limits({{}, Rule::freestyle});
    CHECK(by_nodes.positions == 500);
    CHECK_FALSE(by_nodes.time);
}

TEST_CASE("Yixin-Board's depth, table size and increment bear on the search") {
    const Position position{{}, Rule::freestyle};
    CHECK(told({"max_depth 6", "max_node 5000"}).limits(position).positions == 1024);
    CHECK(told({"max_depth 225", "max_node 5000"}).limits(position).positions == 5000);
    CHECK(told({"hash_size 65536"}).applied_to({}).memory_bytes == 64 << 20);
    CHECK(told({"hash_size 1048576", "max_memory 50000000"}).applied_to({}).memory_bytes <
          50000000);
    const TimeBudget without = told({"time_left 10000"}).limits(position).time.value();
    CHECK(told({"time_left 10000", "time_increment 1000"}).limits(position).time->target ==
          without.target + 1s);
    CHECK(told({"time_left 10000", "time_increment 60000"}).limits(position).time->limit < 10s);
}

TEST_CASE("a time_left of zero is no time, even when timeout_match says no limit") {
    CHECK(plans_for(told({"timeout_turn 5000", "timeout_match 0", "time_left 0"}), {5000ms, 0ms}));
}

TEST_CASE("the brain runs the game clock itself between reports") {
    Conditions conditions = told({"timeout_match 10000"});
    conditions.charge_move(4s);
    CHECK(plans_for(conditions, {{}, 6s}));
    conditions = told({"time_left 7000"}, conditions);
    CHECK(plans_for(conditions, {{}, 7s}));
    conditions.charge_move(2s);
    CHECK(plans_for(conditions, {{}, 5s}));
    conditions.begin_game();
    CHECK(plans_for(conditions, {{}, 10s}));
    conditions = told({"time_left 3000"}, conditions);
    conditions.begin_game();
    CHECK(plans_for(conditions, {{}, 3s}));
}

TEST_CASE("the engine gets max_memory less a reserve, or else the default") {
    Settings defaults;
    defaults.threads = 3;
    const Settings given = told({"max_memory 8589934592", "thread_num 2"}).applied_to(defaults);
    CHECK(given.memory_bytes == std::uint64_t{8192 - 8} << 20);
    CHECK(given.threads == 2);
    const Settings unlimited = told({"max_memory 9", "max_memory 0"}).applied_to(defaults);
    CHECK(unlimited.memory_bytes == defaults.memory_bytes);
    CHECK(unlimited.threads == 3);
    CHECK(engine_memory(1000) == 500);
}

TEST_CASE("the rule is a sum of flags") {
    CHECK(Conditions{}.rule() == Rule::freestyle);
    CHECK(told({"rule 3"}).rule() == Rule::standard);
    CHECK(told({"rule 5"}).rule() == Rule::renju);
    CHECK(told({"rule 8"}).rule() == Rule::caro_overline);
    CHECK(told({"rule 11"}).rule() == Rule::caro);
}

}  // namespace zeno::test
