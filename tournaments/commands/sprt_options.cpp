#include "tournaments/commands/sprt_options.hpp"

#include <stdexcept>

#include "protocol/text/fields.hpp"

namespace zeno::tournaments {

void add_sprt_options(protocol::Options& options) {
    options
        .value("sprt", "ELO0,ELO1", "Stop once the first engine is shown to lead by one of the two")
        .value("alpha", "P", "The SPRT's chance of passing at ELO0", "0.05")
        .value("beta", "P", "The SPRT's chance of failing at ELO1", "0.05");
}

std::optional<Sprt> sprt_from(const protocol::Options& options) {
    constexpr double max_elo = 1000;
    if (!options.given("sprt")) {
        return std::nullopt;
    }
    const std::string text = options.text("sprt");
    if (const auto bounds = protocol::split_at_commas(text); bounds.size() == 2) {
        const Sprt test{protocol::parse_real("sprt", bounds[0], -max_elo, max_elo),
                        protocol::parse_real("sprt", bounds[1], -max_elo, max_elo),
                        options.real("alpha", 1e-6, 0.4), options.real("beta", 1e-6, 0.4)};
        if (test.elo0 < test.elo1) {
            return test;
        }
    }
    throw std::invalid_argument("--sprt needs ELO0,ELO1 with the lower first, such as 0,20");
}

int exit_code_of(SprtVerdict verdict) {
    return verdict == SprtVerdict::passed ? 0 : verdict == SprtVerdict::failed ? 1 : 3;
}

}  // namespace zeno::tournaments
