#include "tournaments/commands/gomocup.hpp"

#include <array>
#include <stdexcept>

#include "protocol/text/fields.hpp"

namespace zeno::tournaments {

std::optional<GomocupLeague> gomocup_league(const protocol::Options& options) {
    constexpr std::string_view final_suffix = "-final";
    constexpr std::array<GomocupLeague, 7> leagues{{
        {"fastgame", Rule::freestyle, {20, 20}, 5000, 120'000},
        {"freestyle", Rule::freestyle, {20, 20}},
        {"freestyle20", Rule::freestyle, {20, 20}},
        {"freestyle15", Rule::freestyle, {15, 15}},
        {"standard", Rule::standard, {15, 15}},
        {"renju", Rule::renju, {15, 15}},
        {"caro", Rule::caro, {15, 15}},
    }};
    if (!options.given("gomocup")) {
        return std::nullopt;
    }
    const std::string name = protocol::lowered(options.text("gomocup"));
    for (const GomocupLeague& league : leagues) {
        if (name == league.name) {
            return league;
        }
        if (name == std::string{league.name}.append(final_suffix) && league.name != "fastgame") {
            return GomocupLeague{league.name, league.rule, league.size, 300'000, 1'000'000};
        }
    }
    throw std::invalid_argument(
        "--gomocup is fastgame, or with or without -final one of freestyle20, freestyle15, "
        "standard, renju and caro, not " +
        protocol::excerpt(name));
}

}  // namespace zeno::tournaments
