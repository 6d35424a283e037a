#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <mutex>
#include <nlohmann/json.hpp>
#include <utility>

#include "protocol/support/interrupt.hpp"
#include "protocol/support/progress_bar.hpp"
#include "tournaments/commands.hpp"
#include "tournaments/commands/sprt_options.hpp"
#include "tournaments/openings/opening_key.hpp"
#include "tournaments/support/workers.hpp"
#include "tournaments/training/cli/play_options.hpp"

namespace zeno::tournaments {
namespace {

class DuelScore {
public:
    DuelScore(const std::optional<Sprt>& sprt, std::uint64_t listed_openings) {
        if (sprt) {
            test_.emplace(*sprt, listed_openings);
        }
    }

    /// Takes over what the two have spent.
    void add(const SelfPlayGame& start, int half_points, Contestant& first, Contestant& base) {
        const std::uint64_t opening =
            opening_key(start.opening, start.size) + static_cast<int>(start.rule);
        pairs_.add(opening, half_points);
        if (test_) {
            test_->add(opening, half_points, base.spent.time_losses);
        }
        take_spent(spent_[0], first);
        take_spent(spent_[1], base);
    }

    [[nodiscard]] bool is_over() const { return test_ && test_->is_over(); }
    [[nodiscard]] std::uint64_t games() const { return 2 * pairs_.pairs(); }
    [[nodiscard]] int exit_code() const { return test_ ? exit_code_of(test_->verdict()) : 0; }

    [[nodiscard]] std::string status() const {
        std::string text = "Elo " + elo_text(pairs_);
        if (test_) {
            text += fmt::format(", LLR {:.2f}", test_->log_likelihood_ratio());
        }
        return text;
    }

    [[nodiscard]] std::string text(bool has_clock) const {
        std::string verdict;
        if (test_) {
            const std::string& cause = test_->undecided_because();
            verdict = fmt::format(", SPRT {}{}{}", verdict_name(test_->verdict()),
                                  cause.empty() ? "" : ": ", cause);
        }
        std::string text =
            fmt::format("{} games, pairs {}, score {:.1f}%, {}{}\na move: {}; base {}", games(),
                        fmt::join(pairs_.counts(), " "), 100 * pairs_.score(), status(), verdict,
                        per_move(spent_[0]), per_move(spent_[1]));
        if (has_clock) {
            text += fmt::format("\na game: {}; base {}", per_game(0), per_game(1));
        }
        return text;
    }

    [[nodiscard]] std::string json() const {
        const EloEstimate estimate = estimate_elo(pairs_);
        nlohmann::json result{{"version", 1},
                              {"games", games()},
                              {"pairs", pairs_.counts()},
                              {"openings", pairs_.openings()},
                              {"time_losses", {spent_[0].time_losses, spent_[1].time_losses}},
                              {"score", pairs_.score()},
                              {"elo", estimate.elo},
                              {"elo_low", estimate.low},
                              {"elo_high", estimate.high},
                              {"elo_text", elo_text(estimate)}};
        if (test_) {
            result["sprt"] = verdict_name(test_->verdict());
        }
        return result.dump();
    }

private:
    static void take_spent(Contestant::Spent& total, Contestant& contestant) {
        const Contestant::Spent spent = std::exchange(contestant.spent, {});
        total.moves += spent.moves;
        total.positions += spent.positions;
        total.time += spent.time;
        total.time_losses += spent.time_losses;
    }

    static std::string per_move(const Contestant::Spent& spent) {
        const std::uint64_t moves = std::max<std::uint64_t>(spent.moves, 1);
        const std::chrono::duration<double, std::milli> time = spent.time;
        return fmt::format("{} positions in {:.2f} ms", spent.positions / moves,
                           time.count() / static_cast<double>(moves));
    }

    [[nodiscard]] std::string per_game(int side) const {
        const auto time = spent_.at(side).time / std::max<std::uint64_t>(games(), 1);
        return fmt::format("{} ms, {} lost on time", time.count() / 1000,
                           spent_.at(side).time_losses);
    }

    std::optional<SequentialTest> test_;
    PairScores pairs_;
    std::array<Contestant::Spent, 2> spent_;
};

void declare_duel_options(protocol::Options& options) {
    options.value("games", "N", "the most games, in pairs with the colours swapped", "400")
        .flag("json", "print the result as JSON");
    add_sprt_options(options);
    declare_pair_options(options);
    declare_play_options(options);
    options.value("base-weights", "FILE", "like --weights, for the base")
        .value("base-threat-weights", "FILE", "like --threat-weights, for the base")
        .list("base-tune", "NAME=VALUE,...", "like --tune, for the base")
        .value("base-allocation", "NAME", "like --allocation, for the base")
        .value("base-nodes", "N", "if the base is to have another limit")
        .value("base-turn-ms", "MS", "if the base is to have another limit")
        .value("base-match-ms", "MS", "if the base is to have another clock");
}

}  // namespace

int duel_command(const std::vector<std::string>& arguments) {
    protocol::Options options(
        "Usage: zeno-match duel [OPTIONS]\n\n"
        "Plays Zeno with --weights, --tune and --allocation against a base: Zeno as it is built,\n"
        "or as the --base options say. The result is that of the first.\n"
        "Exit code: 0 done or SPRT passed, 1 SPRT failed, 2 error, 3 SPRT undecided, 130 Ctrl-C.");
    declare_duel_options(options);
    if (!options.parse(arguments)) {
        return 0;
    }
    const auto pairs =
        static_cast<std::uint32_t>((options.integer("games", 1, max_training_games) + 1) / 2);
    const std::array settings{read_engine_settings(options),
                              read_engine_settings(options, "base-")};
    const std::array limits{read_pair_limits(options), read_pair_limits(options, "base-")};
    const Starts starts = read_paired_starts(options);
    DuelScore score(sprt_from(options), starts.openings.size());
    const std::atomic<bool>& stop = protocol::catch_interrupts();
    protocol::ProgressBar progress("games", std::uint64_t{2} * pairs);
    std::mutex mutex;
    const auto contestant = [&](int side) {
        return Contestant{
            Engine(settings.at(side)), limits.at(side).pace, {}, limits.at(side).clock};
    };

    deal_out(0, pairs, read_concurrency(options), [&] {
        return [&, first = contestant(0), base = contestant(1)](std::uint32_t pair) mutable {
            const SelfPlayGame start = starts.game(pair, base.engine);
            const auto points = play_both_colours(start, first, base, stop);
            const std::scoped_lock lock(mutex);
            if (!points || score.is_over()) {
                return false;
            }
            score.add(start, *points, first, base);
            if (progress.is_due()) {
                progress.update(score.games(), score.status());
            }
            return !score.is_over();
        };
    });
    progress.erase();
    const bool has_clock = limits[1].clock.left_in_game.has_value();
    fmt::print("{}\n", options.given("json") ? score.json() : score.text(has_clock));
    return stop ? exit_interrupted : score.exit_code();
}

}  // namespace zeno::tournaments
