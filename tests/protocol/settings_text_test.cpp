#include "protocol/text/settings_text.hpp"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <stdexcept>
#include <string>

namespace zeno::protocol {

TEST_CASE("each allocation's name reads back") {
    CHECK(parse_allocation("Halving") == Allocation::halving);
    CHECK(parse_allocation("squared") == Allocation::squared);
    CHECK(parse_allocation(allocation_name(Allocation::tapered)) == Allocation::tapered);
    CHECK_THROWS_AS((void)parse_allocation("even"), std::invalid_argument);
}

TEST_CASE("every tunable can be set within its range, and not past it") {
    REQUIRE_FALSE(tunables().empty());
    Tuning tuning;
    for (const Tunable& tunable : tunables()) {
        const std::string prefix = std::string{tunable.name} + '=';
        apply_tuning(tuning, prefix + std::to_string(tunable.max));
        CHECK_THROWS_AS(apply_tuning(tuning, prefix + std::to_string(tunable.min - 1)),
                        std::invalid_argument);
        CHECK(tuning.*tunable.value == tunable.max);
        apply_tuning(tuning, fmt::format("{0}{1}, {0}{2}", prefix, tunable.max, tunable.min));
        CHECK(tuning.*tunable.value == tunable.min);
    }
    CHECK_THROWS_WITH(apply_tuning(tuning, "fast"), "expected name=value, not \"fast\"");
    CHECK_THROWS_AS(apply_tuning(tuning, "luck=1"), std::invalid_argument);
}

}  // namespace zeno::protocol
