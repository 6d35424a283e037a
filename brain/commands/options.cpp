#include "brain/commands/options.hpp"

#include <fmt/format.h>

#include <boost/program_options/parsers.hpp>
#include <limits>
#include <stdexcept>

#include "protocol/files/book_file.hpp"
#include "protocol/files/file_io.hpp"
#include "protocol/session/conditions.hpp"
#include "protocol/text/fields.hpp"
#include "protocol/text/settings_text.hpp"

namespace zeno::brain {
namespace {

namespace po = boost::program_options;

constexpr std::int64_t most_megabytes = std::int64_t{1} << 20;

}  // namespace

po::typed_value<std::string>* text_value(const char* name) {
    return po::value<std::string>()->value_name(name);
}

void declare_common_options(Options& options) {
    auto add = options.add_options();
    add("memory-mb", text_value("M"), "memory for the whole process, in megabytes");
    add("threads", text_value("N")->default_value("1"), "threads that search");
    add("allocation", text_value("A")->default_value("tapered"),
        "how moves share the effort: tapered, halving or squared");
    add("weights", text_value("FILE"), "rate positions with these weights, not the built-in ones");
    add("tune", po::value<std::vector<std::string>>()->value_name("NAME=VALUE"),
        "set a constant of the builder; may be repeated");
    add("help,h", "show this help");
    add("version", "show the version");
}

void declare_game_options(Options& options) {
    auto add = options.add_options();
    add("size", text_value("N")->default_value("15"), "the board: N or WxH, from 5 to 32");
    add("rule", text_value("R")->default_value("freestyle"),
        "freestyle (0), standard (1), renju (4), caro-overline (8) or caro (9)");
}

void declare_style_options(Options& options, int default_level) {
    auto add = options.add_options();
    add("level", text_value("L")->default_value(std::to_string(default_level)),
        fmt::format("from 1, for beginners, to {}, full strength", top_level).c_str());
    add("seed", text_value("S"), "the same seed makes the same choices");
    add("book", text_value("FILE"), "an opening book made by analyse --book");
}

Values parse_options(const std::vector<std::string>& arguments, const Options& options,
                     const std::string& operand) {
    // An abbreviation that works today would break a script when an option is added.
    const int style =
        po::command_line_style::default_style & ~po::command_line_style::allow_guessing;
    const auto parsed = po::command_line_parser{arguments}.options(options).style(style).run();
    Values values;
    for (const std::string& word :
         po::collect_unrecognized(parsed.options, po::include_positional)) {
        if (operand.empty() || !values.emplace(operand, po::variable_value{word, false}).second) {
            throw std::invalid_argument("unexpected argument " + protocol::excerpt(word));
        }
    }
    po::store(parsed, values);
    return values;
}

std::optional<std::string> text_option(const Values& values, const std::string& name) {
    return values.contains(name) ? std::optional{values[name].as<std::string>()} : std::nullopt;
}

std::optional<std::int64_t> integer_option(const Values& values, const std::string& name,
                                           std::int64_t min, std::int64_t max) {
    const std::optional<std::string> text = text_option(values, name);
    return text ? std::optional{protocol::parse_integer(*text, "--" + name, min, max)}
                : std::nullopt;
}

std::optional<std::uint64_t> position_limit(const Values& values) {
    return integer_option(values, "nodes", 1, std::numeric_limits<std::int64_t>::max());
}

Settings engine_settings(const Values& values) {
    Settings settings;
    if (const auto megabytes = integer_option(values, "memory-mb", 1, most_megabytes)) {
        settings.memory_bytes =
            protocol::engine_memory(static_cast<std::uint64_t>(*megabytes) << 20);
    }
    settings.threads =
        static_cast<int>(*integer_option(values, "threads", 1, Settings::max_threads));
    settings.allocation = protocol::parse_allocation(*text_option(values, "allocation"));
    if (const auto file = text_option(values, "weights")) {
        settings.weights = protocol::load_weights(protocol::path_from_utf8(*file));
    }
    if (values.contains("tune")) {
        for (const std::string& assignment : values["tune"].as<std::vector<std::string>>()) {
            protocol::apply_tuning(settings.tuning, assignment);
        }
    }
    return settings;
}

Limits analysis_limits(const Values& values, std::chrono::milliseconds default_time) {
    Limits limits;
    limits.hurry_only_move = false;
    limits.positions = position_limit(values);
    const auto time = integer_option(values, "time-ms", 0, std::numeric_limits<int>::max());
    if (time || !limits.positions) {
        const std::chrono::milliseconds budget{time.value_or(default_time.count())};
        limits.time = TimeBudget{budget, budget};
    }
    return limits;
}

Style playing_style(const Values& values) {
    constexpr std::int64_t seeds_to_type = 1'000'000;
    const auto now = std::chrono::system_clock::now().time_since_epoch();
    Style style;
    style.level = static_cast<int>(*integer_option(values, "level", 1, top_level));
    style.seed = integer_option(values, "seed", 0, std::numeric_limits<std::int64_t>::max())
                     .value_or(now / std::chrono::microseconds{1} % seeds_to_type);
    if (const auto file = text_option(values, "book")) {
        style.book = std::make_shared<Book>(protocol::read_book(protocol::path_from_utf8(*file)));
    }
    return style;
}

}  // namespace zeno::brain
