#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <stdexcept>

#include "core/position/fixed_log.hpp"
#include "protocol/files/file_io.hpp"
#include "protocol/support/options.hpp"
#include "tournaments/commands.hpp"
#include "tournaments/training/cli/play_options.hpp"
#include "tournaments/training/data/sample_file.hpp"
#include "tournaments/training/data/threat_sampler.hpp"

namespace zeno::tournaments {

int threats_command(const std::vector<std::string>& arguments) {
    protocol::Options options(
        "Usage: zeno-match threats --out FILE [OPTIONS] GAMES...\n\n"
        "Makes samples for the threat network, by attacking from the positions of games.");
    options.value("out", "FILE", "the file of samples")
        .flag("force", "replace it even if it is a file of another kind")
        .value("work", "N", "the prover follows lines with a chance of at least about 1 / N", "100")
        .value("every", "N", "start from one of so many positions", "1")
        .value("seed", "N", "picks the attacks", "1")
        .value("threat-weights", "FILE",
               "a threat network to guide the prover, not the built-in one")
        .with_operands();
    if (!options.parse(arguments)) {
        return 0;
    }
    if (options.operands().empty()) {
        throw std::invalid_argument("name at least one file of games");
    }
    const Log work = fixed_log(static_cast<std::uint64_t>(options.integer("work", 1, 1'000'000)));
    const auto every = static_cast<int>(options.integer("every", 1, 1'000'000));
    const auto seed = static_cast<std::uint64_t>(options.integer("seed", 0));
    const std::shared_ptr<const Weights> weights = read_weights(options);
    const std::filesystem::path out = protocol::path_from_utf8(options.text("out"));
    std::vector<std::filesystem::path> paths(options.operands().size());
    std::ranges::transform(options.operands(), paths.begin(), protocol::path_from_utf8);
    require_samples_target(out, paths, options.given("force"));
    std::vector<GameReader> files(paths.begin(), paths.end());

    const ProverTuning tuning;
    Table table{std::uint64_t{8} << 20};
    table.make_room(table.capacity() * Table::bytes_per_position);
    std::map<Rule, Model> models;
    SampleFile samples;
    std::uint64_t games = 0;
    for (GameReader& file : files) {
        for (std::size_t index = 0; index < file.count(); ++index) {
            const SelfPlayGame game = file.read(index).game;
            const Model& model = models.try_emplace(game.rule, weights, game.rule).first->second;
            std::make_unique<ThreatSampler>(game, model, table, tuning, work, Random{seed, games++})
                ->sample(every, [&](const Sample& sample) { samples.add(sample); });
        }
    }
    samples.save(out);
    fmt::print("{} samples, {} of them wins\n", samples.value_count(), samples.policy_count());
    return 0;
}

}  // namespace zeno::tournaments
