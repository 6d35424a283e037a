#pragma once

#include <optional>
#include <string_view>

#include "core/position/types.hpp"
#include "protocol/support/options.hpp"

namespace zeno::tournaments {

/// The conditions of Gomocup 2024.
struct GomocupLeague {
    static constexpr int memory_mb = 350;

    std::string_view name;
    Rule rule = Rule::freestyle;
    Size size;
    int turn_ms = 30'000;
    int match_ms = 180'000;
};

/// The league that `--gomocup` names, if it is given.
[[nodiscard]] std::optional<GomocupLeague> gomocup_league(const protocol::Options& options);

}  // namespace zeno::tournaments
