#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "protocol/files/file_io.hpp"
#include "protocol/files/file_lock.hpp"
#include "protocol/files/text_file.hpp"
#include "protocol/support/interrupt.hpp"
#include "protocol/support/progress_bar.hpp"
#include "protocol/text/fields.hpp"
#include "tournaments/commands.hpp"
#include "tournaments/support/workers.hpp"
#include "tournaments/training/cli/play_options.hpp"
#include "tournaments/training/play/description.hpp"
#include "tournaments/training/play/spsa.hpp"

namespace zeno::tournaments {
namespace {

constexpr int tuning_state_version = 2;
constexpr std::uint64_t max_tuning_state_bytes = 1 << 20;
constexpr std::uint32_t pairs_per_save = 10;
constexpr std::uint32_t pairs_per_listing = 250;

/// Values are kept by name, so a run outlasts a build that adds or drops a constant.
struct TuningState {
    std::uint32_t pairs = 0;
    std::map<std::string, double, std::less<>> values;
    std::string settings;  ///< Of the games. Version 1 did not keep them.
};

TuningState load_tuning_state(const std::filesystem::path& path) {
    if (!std::filesystem::exists(path)) {
        return {};
    }
    try {
        const auto state = nlohmann::json::parse(protocol::read_file(path, max_tuning_state_bytes));
        if (state.at("version") != 1 && state.at("version") != tuning_state_version) {
            throw std::runtime_error(protocol::path_text(path) + " has an unknown version");
        }
        return {state.at("pairs"), state.at("values"), state.value("settings", "")};
    } catch (const nlohmann::json::exception& error) {
        throw std::runtime_error(protocol::path_text(path) +
                                 " is not a tuner's state: " + error.what());
    }
}

void save_tuning_state(const std::filesystem::path& path, TuningState& state, const Spsa& spsa) {
    for (const auto& [tunable, value] : spsa.constants()) {
        state.values[std::string(tunable.name)] = value;
    }
    const nlohmann::json json{{"version", tuning_state_version},
                              {"pairs", state.pairs},
                              {"values", state.values},
                              {"settings", state.settings}};
    protocol::write_file_atomically(path, json.dump(2) + '\n');
}

std::vector<Tunable> chosen_tunables(const protocol::Options& options) {
    if (!options.given("only")) {
        return {tunables().begin(), tunables().end()};
    }
    std::vector<Tunable> chosen;
    const std::string names = options.text("only");
    for (const std::string_view name : protocol::split_at_commas(names)) {
        const auto tunable = std::ranges::find(tunables(), protocol::trimmed(name), &Tunable::name);
        if (tunable == tunables().end()) {
            throw std::invalid_argument("--only names an unknown constant: " +
                                        protocol::excerpt(name));
        }
        chosen.push_back(*tunable);
    }
    return chosen;
}

Spsa resumed_spsa(const protocol::Options& options, const Tuning& base, const TuningState& state) {
    std::vector<Spsa::Constant> constants;
    for (const Tunable& tunable : chosen_tunables(options)) {
        const auto saved = state.values.find(tunable.name);
        const double value = saved == state.values.end() ? base.*tunable.value : saved->second;
        constants.push_back({tunable, std::clamp<double>(value, tunable.min, tunable.max)});
    }
    return {base, constants};
}

/// In the form that `--tune` takes.
std::string tuned_values(const Spsa& spsa) {
    std::vector<std::string> assignments;
    for (const auto& [tunable, value] : spsa.constants()) {
        assignments.push_back(fmt::format("{}={}", tunable.name, std::lround(value)));
    }
    return fmt::to_string(fmt::join(assignments, ","));
}

void set_tuning(Contestant& contestant, const Tuning& tuning) {
    Settings settings = contestant.engine.settings();
    settings.tuning = tuning;
    contestant.engine.configure(settings);
}

}  // namespace

int tune_command(const std::vector<std::string>& arguments) {
    protocol::Options options(
        "Usage: zeno-match tune --state FILE [OPTIONS]\n\n"
        "Tunes the builder's constants by SPSA, starting from --tune, and prints them in the form\n"
        "that --tune takes. The same command goes on where it stopped.");
    options.value("state", "FILE", "where the values are kept")
        .value("games", "N", "games in all, earlier runs included", "10000")
        .value("only", "NAME,...", "the constants to tune, if not all")
        .value("rate", "X", "the share of its step that one game shifts a constant at first",
               "0.04");
    declare_pair_options(options);
    declare_play_options(options);
    if (!options.parse(arguments)) {
        return 0;
    }
    const auto pairs =
        static_cast<std::uint32_t>((options.integer("games", 1, max_training_games) + 1) / 2);
    const double rate = options.real("rate", 0, 1);
    const Settings settings = read_engine_settings(options);
    const PairLimits limits = read_pair_limits(options);
    const Starts starts = read_paired_starts(options);
    const int concurrency = read_concurrency(options);
    const std::filesystem::path path = protocol::path_from_utf8(options.text("state"));
    const protocol::FileLock state_lock(path, protocol::FileLock::IfHeld::refuse);
    TuningState state = load_tuning_state(path);
    Spsa spsa = resumed_spsa(options, settings.tuning, state);
    const std::string played = describe_clock(limits.clock) +
                               describe_play(limits.pace, starts.leagues) + ", " +
                               describe_engine(settings);
    if (state.pairs > 0 && !state.settings.empty() && state.settings != played) {
        throw std::runtime_error(fmt::format(
            "{} was begun with other settings ({}): repeat them, or name a new state and start "
            "from --tune {}",
            protocol::path_text(path), protocol::printable(state.settings), tuned_values(spsa)));
    }
    state.settings = played;
    save_tuning_state(path, state, spsa);
    const std::atomic<bool>& stop = protocol::catch_interrupts();
    protocol::ProgressBar progress("games", std::uint64_t{2} * pairs,
                                   std::uint64_t{2} * std::min(state.pairs, pairs));
    std::mutex mutex;

    const auto learn = [&](const Spsa::Trial& trial, int half_points) {
        const std::scoped_lock lock(mutex);
        spsa.learn(trial, half_points, rate * spsa_cooling(1.0 * state.pairs / pairs));
        if (++state.pairs % pairs_per_save == 0) {
            save_tuning_state(path, state, spsa);
        }
        if (state.pairs % pairs_per_listing == 0) {
            progress.note(tuned_values(spsa));
        }
        progress.update(std::uint64_t{2} * state.pairs);
    };
    const auto next_trial = [&](std::uint32_t pair) {
        const std::scoped_lock lock(mutex);
        return spsa.trial(starts.recipe.seed, pair);
    };
    deal_out(state.pairs, pairs, concurrency, [&] {
        return [&, plus = Contestant{Engine(settings), limits.pace, {}, limits.clock},
                minus = Contestant{Engine(settings), limits.pace, {}, limits.clock}](
                   std::uint32_t pair) mutable {
            const Spsa::Trial trial = next_trial(pair);
            set_tuning(plus, trial.plus);
            set_tuning(minus, trial.minus);
            const auto points =
                play_both_colours(starts.game(pair, plus.engine), plus, minus, stop);
            if (points) {
                learn(trial, *points);
            }
            return points.has_value();
        };
    });
    progress.erase();
    save_tuning_state(path, state, spsa);
    fmt::print("{}\n", tuned_values(spsa));
    return stop ? exit_interrupted : 0;
}

}  // namespace zeno::tournaments
