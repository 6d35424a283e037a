#include <fmt/format.h>

#include <stdexcept>

#include "protocol/files/file_io.hpp"
#include "protocol/support/options.hpp"
#include "protocol/text/settings_text.hpp"
#include "tournaments/training/cli/subcommands.hpp"
#include "tournaments/training/data/sample_file.hpp"

namespace zeno::tournaments {

int run_samples(const std::vector<std::string>& arguments) {
    Sampler::Options chosen;
    protocol::Options options(
        "Usage: zeno-match samples --out FILE [OPTIONS] GAMES...\n\n"
        "Turns files of self-play games into samples for the trainer.");
    options.value("out", "FILE", "the file of samples")
        .flag("linear", "only the positions played, which are enough for linear weights")
        .value("min-effort", "N", "positions below a move not played that always make it a sample",
               std::to_string(chosen.min_child_effort))
        .value("fade", "X", "from 0 (hindsight is the next search) to 1 (it is the result)",
               fmt::to_string(chosen.fade))
        .value("weights", "FILE", "store the static ratings by these weights too")
        .with_operands();
    if (!options.parse(arguments)) {
        return 0;
    }
    if (options.operands().empty()) {
        throw std::invalid_argument("name at least one file of games");
    }
    const std::filesystem::path out = protocol::path_from_utf8(options.text("out"));
    chosen.min_child_effort = options.integer("min-effort", 0);
    chosen.fade = options.real("fade", 0, 1);
    if (options.given("weights")) {
        chosen.weights = protocol::load_weights(protocol::path_from_utf8(options.text("weights")));
    }
    chosen.takes_children = !options.given("linear");

    Sampler sampler(chosen);
    SampleFile samples;
    for (const std::string& name : options.operands()) {
        const std::filesystem::path games = protocol::path_from_utf8(name);
        if (std::error_code ignored; std::filesystem::equivalent(games, out, ignored)) {
            throw std::invalid_argument("--out would overwrite the games in " + name);
        }
        read_games(games, [&](const SelfPlayGame& game) {
            sampler.sample(game, [&](const Sample& sample) { samples.add(sample); });
        });
    }
    protocol::write_file_atomically(out, samples.bytes());
    fmt::print("{} value samples, {} policy samples\n", samples.value_count(),
               samples.policy_count());
    return 0;
}

}  // namespace zeno::tournaments
