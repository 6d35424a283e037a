#include <fmt/format.h>

#include <array>
#include <mutex>

#include "protocol/files/file_io.hpp"
#include "protocol/support/interrupt.hpp"
#include "protocol/support/progress_bar.hpp"
#include "protocol/text/notation.hpp"
#include "tournaments/command.hpp"
#include "tournaments/support/shard.hpp"
#include "tournaments/support/workers.hpp"
#include "tournaments/training/cli/play_options.hpp"
#include "tournaments/training/cli/subcommands.hpp"

namespace zeno::tournaments {
namespace {

/// Loose, because uneven games teach the rating its scale and cost less to find.
constexpr int max_selfplay_opening_rating = 200;

/// All that decides which game a number stands for, but for the engine itself: a run may go on
/// with a newer one.
std::string describe_run(const Starts& starts, const Pace& pace, Shard shard) {
    std::string text = fmt::format("seed {}, shard {}", starts.recipe.seed, shard_name(shard));
    if (pace.positions) {
        text += fmt::format(", {} nodes", *pace.positions);
    }
    if (pace.time) {
        text += fmt::format(", {} microseconds", pace.time->count());
    }
    for (const auto& [rule, size] : starts.leagues) {
        text += fmt::format(", {}:{}x{}", protocol::rule_name(rule), size.width, size.height);
    }
    return text;
}

struct SelfPlayTally {
    std::array<std::uint64_t, 2> wins{};
    std::uint64_t games = 0;
    std::uint64_t moves = 0;

    void add(const SelfPlayGame& game) {
        ++games;
        moves += game.searches.size();
        if (game.winner) {
            ++wins.at(static_cast<std::size_t>(*game.winner));
        }
    }
    [[nodiscard]] std::string text() const {
        return fmt::format("{} moves, Black won {}, White {}, drawn {}", moves, wins[0], wins[1],
                           games - wins[0] - wins[1]);
    }
};

}  // namespace

int run_selfplay(const std::vector<std::string>& arguments) {
    protocol::Options options(
        "Usage: zeno-match selfplay --out FILE [OPTIONS]\n\n"
        "Records games of Zeno against itself. The same command goes on where it stopped.");
    options.value("out", "FILE", "the file of games")
        .value("games", "N", "games in all shards together", "1000")
        .value("shard", "K/N", "play only this part", "1/1");
    declare_play_options(options);
    if (!options.parse(arguments)) {
        return 0;
    }
    const auto games = static_cast<std::uint32_t>(options.integer("games", 1, max_training_games));
    const Shard shard = parse_shard(options.text("shard"));
    const Settings settings = read_engine_settings(options);
    const Pace pace = read_pace(options);
    const int concurrency = read_concurrency(options);
    Starts starts = read_starts(options, max_selfplay_opening_rating);
    starts.recipe.min_stones = 2;
    starts.recipe.max_stones = 9;

    GameWriter writer(protocol::path_from_utf8(options.text("out")),
                      describe_run(starts, pace, shard));
    const std::set<std::uint32_t>& earlier = writer.earlier_games();
    const std::uint64_t owned = (std::uint64_t{games} + shard.count - shard.number) / shard.count;
    const std::uint64_t done_before = std::distance(earlier.begin(), earlier.lower_bound(games));
    const std::atomic<bool>& stop = protocol::catch_interrupts();
    protocol::ProgressBar progress("games", owned, done_before);
    SelfPlayTally tally;
    std::mutex mutex;

    deal_out(0, games, concurrency, [&] {
        return [&, zeno = Contestant{Engine(settings), pace, {}}](std::uint32_t number) mutable {
            if (!shard.owns(number) || earlier.contains(number)) {
                return true;
            }
            const auto game = play_out(starts.game(number, zeno.engine), zeno, zeno, stop);
            if (game) {
                const std::scoped_lock lock(mutex);
                writer.append(*game);
                tally.add(*game);
                progress.update(done_before + tally.games, tally.text());
            }
            return game.has_value();
        };
    });
    progress.erase();
    fmt::print("{} of {} games recorded, {} of them now: {}\n", done_before + tally.games, owned,
               tally.games, tally.text());
    return stop ? exit_interrupted : 0;
}

}  // namespace zeno::tournaments
