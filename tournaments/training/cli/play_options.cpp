#include "tournaments/training/cli/play_options.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "core/rating/weights.hpp"
#include "protocol/files/file_io.hpp"
#include "protocol/text/notation.hpp"
#include "protocol/text/settings_text.hpp"
#include "tournaments/commands/common_options.hpp"

namespace zeno::tournaments {
namespace {

constexpr std::uint64_t default_nodes = 2000;
constexpr std::uint64_t max_opening_nodes = 4000;
constexpr int max_paired_opening_rating = 100;

}  // namespace

std::vector<League> read_leagues(const protocol::Options& options) {
    if (!options.given("leagues")) {
        return {{protocol::parse_rule(options.text("rule")),
                 protocol::parse_size(options.text("size"))}};
    }
    if (options.given("rule") || options.given("size")) {
        throw std::invalid_argument("give either --leagues, or --rule and --size");
    }
    return parse_leagues(options.text("leagues"));
}

void declare_play_options(protocol::Options& options) {
    options.value("rule", "RULE", "freestyle, standard, renju, caro or caro-overline", "freestyle")
        .value("size", "N", "the board, such as 15 or 20x15", "15")
        .value("leagues", "LIST", "rules and sizes to take in turn: freestyle:20,renju:15")
        .value("nodes", "N", "positions a move (2000 if there is no --turn-ms)")
        .value("turn-ms", "MS", "time a move, such as 2.5")
        .value("weights", "FILE", "weights other than the built-in ones")
        .value("threat-weights", "FILE", "a threat network other than the built-in one")
        .list("tune", "NAME=VALUE,...", "constants of the builder")
        .value("allocation", "NAME", "tapered, halving or squared")
        .value("memory-mb", "MB", "for each engine", "16")
        .value("seed", "N", "picks the openings", "1")
        .value("concurrency", "N", "games at once", "1")
        .value("openings", "FILE", "openings to take in turn, instead of generated ones");
    add_rows_option(options);
}

void declare_pair_options(protocol::Options& options) {
    options.value("match-ms", "MS", "time for all of a side's moves in a game");
}

std::vector<protocol::OpeningMoves> read_openings(const protocol::Options& options,
                                                  const std::vector<League>& leagues) {
    if (!options.given("openings")) {
        return {};
    }
    if (leagues.size() > 1) {
        throw std::invalid_argument("a file of --openings serves one league, not several");
    }
    return protocol::read_openings(protocol::path_from_utf8(options.text("openings")),
                                   leagues.front().size, leagues.front().rule, rows_from(options));
}

std::shared_ptr<const Weights> read_weights(const protocol::Options& options,
                                            const std::string& prefix) {
    const auto named = [&](const std::string& name) {
        return options.given(prefix + name)
                   ? protocol::load_weights(protocol::path_from_utf8(options.text(prefix + name)))
                   : nullptr;
    };
    const std::shared_ptr<const Weights> own = named("weights");
    const std::shared_ptr<const Weights> weights = own ? own : Weights::built_in();
    const std::shared_ptr<const Weights> threats = named("threat-weights");
    return threats ? std::make_shared<const Weights>(weights->with_threat_network(*threats))
                   : weights;
}

Settings read_engine_settings(const protocol::Options& options, const std::string& prefix,
                              const Tuning& tuning) {
    Settings settings;
    settings.tuning = tuning;
    settings.memory_bytes = static_cast<std::uint64_t>(options.integer("memory-mb", 1, 65536))
                            << 20;
    settings.weights = read_weights(options, prefix);
    if (options.given(prefix + "allocation")) {
        settings.allocation = protocol::parse_allocation(options.text(prefix + "allocation"));
    }
    for (const std::string& list : options.texts(prefix + "tune")) {
        protocol::apply_tuning(settings.tuning, list);
    }
    return settings;
}

Pace read_pace(const protocol::Options& options, const std::string& prefix) {
    Pace pace;
    if (options.given(prefix + "nodes")) {
        pace.positions = options.integer(prefix + "nodes", 1, 1'000'000'000);
    }
    if (options.given(prefix + "turn-ms")) {
        const double milliseconds = options.real(prefix + "turn-ms", 0.01, 3'600'000);
        pace.time = std::chrono::microseconds(std::llround(1000 * milliseconds));
    }
    if (pace.positions || pace.time) {
        return pace;
    }
    return prefix.empty() ? Pace{default_nodes, std::nullopt} : read_pace(options);
}

PairLimits read_pair_limits(const protocol::Options& options, const std::string& prefix) {
    constexpr std::int64_t longest_game_ms = 1'000'000'000;
    PairLimits limits{read_pace(options, prefix), {}};
    const std::string name = options.given(prefix + "match-ms") ? prefix + "match-ms" : "match-ms";
    if (const auto match_ms = options.integer_if_given(name, 1, longest_game_ms)) {
        limits.clock.left_in_game = std::chrono::milliseconds{*match_ms};
        if (const auto time = std::exchange(limits.pace.time, std::nullopt)) {
            limits.clock.per_move = std::chrono::ceil<std::chrono::milliseconds>(*time);
        }
        if (!options.given(prefix + "nodes") && !options.given("nodes")) {
            limits.pace.positions.reset();
        }
    }
    return limits;
}

Starts read_paired_starts(const protocol::Options& options) {
    Starts starts;
    starts.leagues = read_leagues(options);
    starts.openings = read_openings(options, starts.leagues);
    starts.recipe.seed = options.integer("seed", 0);
    starts.recipe.max_rating = max_paired_opening_rating;
    starts.recipe.positions =
        std::min(read_pace(options).positions.value_or(default_nodes), max_opening_nodes);
    return starts;
}

int read_concurrency(const protocol::Options& options) {
    return static_cast<int>(options.integer("concurrency", 1, 1024));
}

}  // namespace zeno::tournaments
