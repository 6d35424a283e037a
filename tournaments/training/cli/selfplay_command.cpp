#include <fmt/format.h>

#include <array>
#include <mutex>

#include "protocol/files/file_io.hpp"
#include "protocol/files/text_file.hpp"
#include "protocol/support/interrupt.hpp"
#include "protocol/support/progress_bar.hpp"
#include "tournaments/commands.hpp"
#include "tournaments/support/shard.hpp"
#include "tournaments/support/workers.hpp"
#include "tournaments/training/cli/play_options.hpp"
#include "tournaments/training/play/description.hpp"
#include "tournaments/training/play/self_player.hpp"

namespace zeno::tournaments {
namespace {

constexpr std::uint64_t most_detour_percent = 1000;

/// The policy learns only of the moves that were rated, and the strongest play rates few.
Tuning with_wide_root() {
    constexpr int wide_root = 1400;
    Tuning tuning;
    tuning.open_root = wide_root;
    return tuning;
}

std::string describe_player(const Settings& settings) {
    std::string text = "Zeno " ZENO_VERSION ", " + describe_engine(settings);
    const Tuning usual = with_wide_root();
    for (const Tunable& tunable : tunables()) {
        if (settings.tuning.*tunable.value != usual.*tunable.value) {
            text += fmt::format(", {}={}", tunable.name, settings.tuning.*tunable.value);
        }
    }
    return text;
}

void report_other_players(const GameWriter& writer, const std::string& player) {
    for (const auto& [earlier, games] : writer.earlier_players()) {
        if (earlier != player) {
            fmt::print("{} earlier games were played by {}; new ones are recorded as by {}\n",
                       games, earlier.empty() ? "Zeno 0.1.0" : protocol::printable(earlier),
                       player);
        }
    }
}

struct SelfPlayTally {
    std::array<std::uint64_t, 2> wins{};
    std::uint64_t games = 0;
    std::uint64_t moves = 0;

    void add(const GameRecord& record) {
        const SelfPlayGame& game = record.game;
        ++games;
        moves += game.searches.size() + record.detours.size();
        for (const SelfPlayGame& branch : record.branches) {
            moves += branch.searches.size();
        }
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

int selfplay_command(const std::vector<std::string>& arguments) {
    protocol::Options options(
        "Usage: zeno-match selfplay --out FILE [OPTIONS]\n\n"
        "Records games of Zeno against itself. The same command goes on where it stopped.");
    options.value("out", "FILE", "the file of games")
        .value("games", "N", "games in all shards together", "1000")
        .value("shard", "K/N", "play only this part", "1/1")
        .value("detours", "PERCENT", "searches off a game's course, against those on it",
               std::to_string(usual_detour_percent))
        .flag("by-time", "give each entry of --leagues an equal share of the time, not of games");
    declare_play_options(options);
    if (!options.parse(arguments)) {
        return 0;
    }
    const auto games = static_cast<std::uint32_t>(options.integer("games", 1, max_training_games));
    const Shard shard = parse_shard(options.text("shard"));
    const Settings settings = read_engine_settings(options, {}, with_wide_root());
    const Pace pace = read_pace(options);
    const int concurrency = read_concurrency(options);
    const std::vector<League> leagues = read_leagues(options);
    const std::vector<protocol::OpeningMoves> openings = read_openings(options, leagues);
    const std::uint64_t seed = options.integer("seed", 0);
    const auto detour_percent =
        static_cast<int>(options.integer("detours", 0, most_detour_percent));
    const bool is_by_time = options.given("by-time");

    // The description decides which game a number stands for. A run may go on with another player.
    GameWriter writer(protocol::path_from_utf8(options.text("out")),
                      fmt::format("seed {}, shard {}, {}{}{}", seed, shard_name(shard),
                                  describe_play(pace, leagues), is_by_time ? ", by time" : "",
                                  describe_openings(openings, leagues.front().size)));
    const std::string player = describe_player(settings);
    report_other_players(writer, player);
    const std::set<std::uint32_t>& earlier = writer.earlier_games();
    const std::uint64_t owned = (std::uint64_t{games} + shard.count - shard.number) / shard.count;
    const std::uint64_t done_before = std::distance(earlier.begin(), earlier.lower_bound(games));
    const std::atomic<bool>& stop = protocol::catch_interrupts();
    protocol::ProgressBar progress("games", owned, done_before);
    SelfPlayTally tally;
    TimeSharer sharer(leagues.size());
    std::mutex mutex;

    const auto play = [&](SelfPlayer& zeno, std::uint32_t number) {
        std::unique_lock lock(mutex);
        const std::size_t league = is_by_time ? sharer.begin_game() : number % leagues.size();
        lock.unlock();
        const Clock::time_point began = Clock::now();
        std::optional<GameRecord> record =
            zeno.play(leagues[league], number, detour_percent, openings);
        if (!record) {
            return false;
        }
        record->player = player;
        lock.lock();
        sharer.end_game(league, Clock::now() - began);
        writer.append(*record);
        tally.add(*record);
        progress.update(done_before + tally.games, tally.text());
        return true;
    };
    deal_out(0, games, concurrency, [&] {
        return [&, zeno = SelfPlayer(settings, pace, seed, stop)](std::uint32_t number) mutable {
            return !shard.owns(number) || earlier.contains(number) || play(zeno, number);
        };
    });
    progress.erase();
    fmt::print("{} of {} games recorded, {} of them now: {}\n", done_before + tally.games, owned,
               tally.games, tally.text());
    return stop ? exit_interrupted : 0;
}

}  // namespace zeno::tournaments
