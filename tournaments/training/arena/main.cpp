#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <exception>
#include <iostream>

#include "protocol/files/file_io.hpp"
#include "protocol/support/startup.hpp"
#include "tournaments/commands.hpp"
#include "tournaments/support/workers.hpp"
#include "tournaments/training/arena/arena.hpp"
#include "tournaments/training/cli/play_options.hpp"
#include "tournaments/training/data/sample_file.hpp"

namespace zeno::tournaments {
namespace {

/// Few, so that the trainer soon learns from them.
constexpr std::uint64_t samples_per_file = 4000;

void add_actors(const protocol::Options& options, std::deque<Actor>& actors) {
    const std::vector<League> leagues = read_leagues(options);
    const auto seed = static_cast<std::uint64_t>(options.integer("seed", 0));
    const Settings settings = read_engine_settings(options);
    const Pace pace = read_pace(options);
    const std::size_t count =
        std::max<std::size_t>(options.integer("actors", 1, 1 << 16), leagues.size());
    for (std::size_t number = 0; number < count; ++number) {
        actors.emplace_back(settings, pace, leagues[number % leagues.size()], seed, number, count);
    }
}

void play_and_sample(Arena& arena, const protocol::Options& options, std::uint32_t thread) {
    if (!options.given("out")) {
        arena.play([](const GameRecord&) {});
        return;
    }
    Sampler::Options chosen;
    chosen.min_child_effort = options.integer("min-effort", 0);
    Sampler sampler(chosen);
    SampleFile samples;
    int files = 0;
    const auto write_file = [&] {
        const std::string name =
            fmt::format("{}-{}-{}.samples", options.text("seed"), thread, ++files);
        samples.save(protocol::path_from_utf8(options.text("out")) / name);
        samples = {};
    };
    arena.play([&](const GameRecord& record) {
        sampler.sample(record, {}, [&](const Sample& sample) { samples.add(sample); });
        if (samples.value_count() >= samples_per_file) {
            write_file();
        }
    });
    if (samples.value_count() > 0) {
        write_file();
    }
}

int run(const std::vector<std::string>& arguments) {
    protocol::Options options(
        "Usage: zeno-arena [OPTIONS]\n\n"
        "Plays many games at once, and asks train.py's mentor to rate their positions.");
    options.value("actors", "N", "games in progress", "4096")
        .value("out", "FOLDER", "where to write samples of the games")
        .value("min-effort", "N", "as for zeno-match samples", "10");
    declare_play_options(options);
    if (!options.parse(arguments)) {
        return 0;
    }
    std::deque<Actor> actors;
    add_actors(options, actors);
    Arena arena(actors);
    const int players = read_concurrency(options);
    const auto work = [&](std::uint32_t thread) {
        try {
            if (thread < static_cast<std::uint32_t>(players)) {
                play_and_sample(arena, options, thread);
            } else {
                arena.listen();
                arena.close();
            }
        } catch (const std::exception& error) {
            // The other threads may be waiting for a trainer that is gone.
            std::cerr << "zeno-arena: " << error.what() << '\n';
            std::_Exit(exit_error);
        }
        return false;
    };
    deal_out(0, players + 1, players + 1, [&] { return work; });
    // The actors stay in the middle of their searches.
    std::_Exit(0);
}

}  // namespace
}  // namespace zeno::tournaments

int main(int argc, char** argv) {
    return zeno::protocol::run_program("zeno-arena", argc, argv, zeno::tournaments::run);
}
