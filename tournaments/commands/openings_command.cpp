#include <fmt/format.h>

#include <algorithm>
#include <iostream>

#include "protocol/files/file_kind.hpp"
#include "protocol/files/openings.hpp"
#include "protocol/support/interrupt.hpp"
#include "protocol/support/options.hpp"
#include "protocol/support/progress_bar.hpp"
#include "protocol/text/fields.hpp"
#include "protocol/text/notation.hpp"
#include "tournaments/commands.hpp"
#include "tournaments/commands/common_options.hpp"
#include "tournaments/openings/opening_set.hpp"

namespace zeno::tournaments {
namespace {

protocol::Options openings_options() {
    const OpeningRecipe usual;
    protocol::Options options{
        "Usage: zeno-match openings [OPTIONS]\n\n"
        "Writes distinct openings that Zeno finds balanced. The same seed gives the same ones."};
    options.value("count", "N", "How many", "100")
        .value("size", "N", "Board size, or WxH", "15")
        .value("rule", "R", "0 freestyle, 1 standard, 4 renju, 8 or 9 caro", "0")
        .value("seed", "N", "Seed", std::to_string(usual.seed))
        .value("out", "FILE", "Where to write them (default: standard output)")
        .value("format", "F", "offset (0,0, 1,1) or moves (h8i9)", "offset")
        .value("min-stones", "N", "Fewest stones", std::to_string(usual.min_stones))
        .value("max-stones", "N", "Most stones", std::to_string(usual.max_stones))
        .value("nodes", "N", "Positions searched to judge one", std::to_string(usual.positions))
        .value("max-rating", "N", "Largest imbalance; 60 is a 57% chance to win",
               std::to_string(usual.max_rating))
        .value("concurrency", "N", "Threads", "1");
    add_force_option(options);
    add_rows_option(options);
    return options;
}

OpeningRecipe recipe_from(const protocol::Options& options) {
    constexpr int most_stones = 20;
    OpeningRecipe recipe;
    recipe.size = protocol::parse_size(options.text("size"));
    recipe.rule = protocol::parse_rule(options.text("rule"));
    recipe.seed = options.integer("seed", 0);
    recipe.min_stones = static_cast<int>(options.integer("min-stones", 1, most_stones));
    recipe.max_stones = static_cast<int>(options.integer("max-stones", 1, most_stones));
    // One bound alone takes the other's default along with it.
    if (!options.given("min-stones")) {
        recipe.min_stones = std::min(recipe.min_stones, recipe.max_stones);
    } else if (!options.given("max-stones")) {
        recipe.max_stones = std::max(recipe.min_stones, recipe.max_stones);
    } else if (recipe.min_stones > recipe.max_stones) {
        throw std::invalid_argument("--min-stones is more than --max-stones");
    }
    recipe.positions = options.integer("nodes", 1);
    recipe.max_rating = static_cast<int>(options.integer("max-rating", 0, max_open_rating));
    return recipe;
}

protocol::OpeningFormat format_from(const protocol::Options& options) {
    const std::string name = options.text("format");
    if (name != "offset" && name != "moves") {
        throw std::invalid_argument("--format is offset or moves, not " + protocol::excerpt(name));
    }
    return name == "offset" ? protocol::OpeningFormat::offset : protocol::OpeningFormat::moves;
}

}  // namespace

int openings_command(const std::vector<std::string>& arguments) {
    constexpr std::int64_t max_count = 1'000'000;
    protocol::Options options = openings_options();
    if (!options.parse(arguments)) {
        return 0;
    }
    const OpeningRecipe recipe = recipe_from(options);
    const protocol::OpeningFormat format = format_from(options);
    const auto count = static_cast<std::size_t>(options.integer("count", 1, max_count));
    const auto threads = static_cast<int>(options.integer("concurrency", 1, 1024));
    const protocol::Rows rows = rows_from(options);
    const std::filesystem::path out = optional_path(options, "out");
    if (!out.empty()) {
        protocol::require_replaceable(out, protocol::FileKind::openings, options.given("force"));
    }

    const std::atomic<bool>& interrupted = protocol::catch_interrupts();
    protocol::ProgressBar progress{"openings", count};
    const auto openings = distinct_openings(recipe, count, threads, [&](std::size_t found) {
        progress.update(found);
        return !interrupted;
    });
    progress.erase();

    std::string text;
    for (const protocol::OpeningMoves& opening : openings) {
        text += protocol::opening_text(opening, recipe.size, format, rows) + '\n';
    }
    const bool is_short = openings.size() < count;
    // A part never replaces a file that may be whole.
    const bool prints =
        out.empty() || (is_short && (openings.empty() || (is_regular_file(out) && !is_empty(out))));
    if (prints) {
        std::cout << text << std::flush;
    } else {
        protocol::write_file_atomically(out, text);
    }
    if (is_short && !interrupted) {
        throw std::runtime_error(fmt::format(
            "found only {} distinct balanced openings, which are {}: allow more stones or more "
            "imbalance",
            openings.size(), prints ? "on standard output" : "in " + protocol::path_text(out)));
    }
    return interrupted ? exit_interrupted : 0;
}

}  // namespace zeno::tournaments
