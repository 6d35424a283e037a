#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <stdexcept>

#include "protocol/files/file_io.hpp"
#include "protocol/support/options.hpp"
#include "protocol/text/settings_text.hpp"
#include "tournaments/commands.hpp"
#include "tournaments/training/data/sample_stream.hpp"

namespace zeno::tournaments {
namespace {

constexpr std::size_t chunk_bytes = std::size_t{256} << 20;

/// A line of JSON with the counts of a pass, and then one file of samples after another.
void stream_samples(SampleStream stream) {
    const auto [games, samples, children, policies] = stream.count();
    const std::string counts = fmt::format(
        R"({{"version": 1, "games": {}, "samples": {}, "children": {}, "policies": {}}})", games,
        samples, children, policies);
    std::cout << counts << '\n';
    while (std::cout.flush() && samples > 0) {
        stream.next_chunk(chunk_bytes).write(std::cout);
    }
}

SampleFile all_samples(const std::vector<std::filesystem::path>& paths, Sampler sampler) {
    SampleFile samples;
    for (const std::filesystem::path& path : paths) {
        GameReader games(path);
        for (std::size_t index = 0; index < games.count(); ++index) {
            sampler.sample(games.read(index), {}, [&](const Sample& each) { samples.add(each); });
        }
    }
    return samples;
}

}  // namespace

int samples_command(const std::vector<std::string>& arguments) {
    Sampler::Options chosen;
    protocol::Options options(
        "Usage: zeno-match samples --out FILE [OPTIONS] GAMES...\n\n"
        "Turns files of self-play games into samples for the trainer.");
    options.value("out", "FILE", "the file of samples")
        .flag("force", "replace it even if it is a file of another kind")
        .value("stream", "SEED", "instead, write shuffled samples to standard output without end")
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
    std::vector<std::filesystem::path> paths(options.operands().size());
    std::ranges::transform(options.operands(), paths.begin(), protocol::path_from_utf8);
    chosen.min_child_effort = options.integer("min-effort", 0);
    chosen.fade = options.real("fade", 0, 1);
    if (options.given("weights")) {
        chosen.weights = protocol::load_weights(protocol::path_from_utf8(options.text("weights")));
    }
    chosen.takes_children = !options.given("linear");

    if (options.given("stream")) {
        if (options.given("out")) {
            throw std::invalid_argument("give either --out or --stream");
        }
        stream_samples({paths, chosen, static_cast<std::uint64_t>(options.integer("stream", 0))});
        return 0;
    }
    const std::filesystem::path out = protocol::path_from_utf8(options.text("out"));
    require_samples_target(out, paths, options.given("force"));
    const SampleFile samples = all_samples(paths, Sampler(chosen));
    samples.save(out);
    fmt::print("{} value samples, {} policy samples\n", samples.value_count(),
               samples.policy_count());
    return 0;
}

}  // namespace zeno::tournaments
