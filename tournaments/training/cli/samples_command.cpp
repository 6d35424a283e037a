#include <fmt/format.h>

#include <stdexcept>

#include "protocol/files/file_io.hpp"
#include "protocol/support/options.hpp"
#include "protocol/text/settings_text.hpp"
#include "tournaments/training/cli/subcommands.hpp"
#include "tournaments/training/data/linear_samples.hpp"
#include "tournaments/training/data/network_samples.hpp"

namespace zeno::tournaments {
namespace {

template <typename Samples>
void write_samples(const std::vector<std::string>& names, Teacher& teacher,
                   const std::filesystem::path& out) {
    Samples samples;
    for (const std::string& name : names) {
        const std::filesystem::path games = protocol::path_from_utf8(name);
        if (std::error_code ignored; std::filesystem::equivalent(games, out, ignored)) {
            throw std::invalid_argument("--out would overwrite the games in " + name);
        }
        read_games(games, [&](const SelfPlayGame& game) {
            teacher.teach(game, [&](const Lesson& lesson) { samples.add(lesson); });
        });
    }
    protocol::write_file_atomically(out, samples.bytes());
    fmt::print("{} value samples, {} policy samples\n", samples.value_count(),
               samples.policy_count());
}

}  // namespace

int run_samples(const std::vector<std::string>& arguments) {
    Teacher::Options chosen;
    protocol::Options options(
        "Usage: zeno-match samples --out FILE [OPTIONS] GAMES...\n\n"
        "Turns files of self-play games into samples for the trainer.");
    options.value("out", "FILE", "the file of samples")
        .flag("linear", "for the linear weights, and not for the network")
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

    Teacher teacher(chosen);
    if (options.given("linear")) {
        write_samples<LinearSamples>(options.operands(), teacher, out);
    } else {
        write_samples<NetworkSamples>(options.operands(), teacher, out);
    }
    return 0;
}

}  // namespace zeno::tournaments
