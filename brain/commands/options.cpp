#include "brain/commands/options.hpp"

#include <fmt/format.h>

#include <limits>

#include "protocol/files/book_file.hpp"
#include "protocol/files/file_io.hpp"
#include "protocol/session/conditions.hpp"
#include "protocol/text/settings_text.hpp"

namespace zeno::brain {

void declare_engine_options(Options& options) {
    options.value("memory-mb", "M", "memory for the whole process, in megabytes")
        .value("threads", "N", "threads that search", "1")
        .value("allocation", "A", "how moves share the effort: tapered, halving or squared",
               "tapered")
        .value("weights", "FILE", "rate positions with these weights, not the built-in ones")
        .list("tune", "NAME=VALUE",
              "set one of those that `pbrain-zeno constants` lists; may be repeated");
}

Settings engine_settings(const Options& options) {
    constexpr std::int64_t most_megabytes = std::int64_t{1} << 20;
    Settings settings;
    if (const auto megabytes = options.integer_if_given("memory-mb", 1, most_megabytes)) {
        settings.memory_bytes =
            protocol::engine_memory(static_cast<std::uint64_t>(*megabytes) << 20);
    }
    settings.threads = static_cast<int>(options.integer("threads", 1, Settings::max_threads));
    settings.allocation = protocol::parse_allocation(options.text("allocation"));
    if (const auto file = options.text_if_given("weights")) {
        settings.weights = protocol::load_weights(protocol::path_from_utf8(*file));
    }
    for (const std::string& assignment : options.texts("tune")) {
        protocol::apply_tuning(settings.tuning, assignment);
    }
    return settings;
}

void declare_style_options(Options& options, int default_level) {
    options
        .value("level", "L",
               fmt::format("from 1, for beginners, to {}, full strength", top_level).c_str(),
               std::to_string(default_level))
        .value("seed", "S", "the same seed makes the same choices")
        .value("book", "FILE", "an opening book made by analyse --book");
}

Style playing_style(const Options& options) {
    constexpr std::int64_t seeds_to_type = 1'000'000;
    const auto now = std::chrono::system_clock::now().time_since_epoch();
    Style style;
    style.level = static_cast<int>(options.integer("level", 1, top_level));
    style.seed = options.integer_if_given("seed", 0).value_or(now / std::chrono::microseconds{1} %
                                                              seeds_to_type);
    if (const auto file = options.text_if_given("book")) {
        style.book = protocol::open_book(protocol::path_from_utf8(*file));
    }
    return style;
}

Limits analysis_limits(const Options& options, std::chrono::milliseconds default_time) {
    Limits limits;
    limits.hurry_only_move = false;
    limits.positions = options.integer_if_given("nodes", 1);
    const auto time = options.integer_if_given("time-ms", 0, std::numeric_limits<int>::max());
    if (time || !limits.positions) {
        const std::chrono::milliseconds budget{time.value_or(default_time.count())};
        limits.time = TimeBudget{budget, budget};
    }
    return limits;
}

}  // namespace zeno::brain
