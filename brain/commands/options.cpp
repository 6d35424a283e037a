#include "brain/commands/options.hpp"

#include <boost/program_options/parsers.hpp>
#include <limits>
#include <stdexcept>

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

Values parse_options(const std::vector<std::string>& arguments, const Options& options) {
    // An abbreviation that works today would break a script when an option is added.
    const int style =
        po::command_line_style::default_style & ~po::command_line_style::allow_guessing;
    const auto parsed = po::command_line_parser{arguments}.options(options).style(style).run();
    const auto stray = po::collect_unrecognized(parsed.options, po::include_positional);
    if (!stray.empty()) {
        throw std::invalid_argument("unexpected argument " + excerpt(stray.front()));
    }
    Values values;
    po::store(parsed, values);
    return values;
}

std::optional<std::string> text_option(const Values& values, const std::string& name) {
    return values.contains(name) ? std::optional{values[name].as<std::string>()} : std::nullopt;
}

std::optional<std::int64_t> integer_option(const Values& values, const std::string& name,
                                           std::int64_t min, std::int64_t max) {
    const std::optional<std::string> text = text_option(values, name);
    return text ? std::optional{parse_integer(*text, "--" + name, min, max)} : std::nullopt;
}

std::optional<std::uint64_t> position_limit(const Values& values) {
    return integer_option(values, "nodes", 1, std::numeric_limits<std::int64_t>::max());
}

Settings engine_settings(const Values& values) {
    Settings settings;
    if (const auto megabytes = integer_option(values, "memory-mb", 1, most_megabytes)) {
        settings.memory_bytes = engine_memory(static_cast<std::uint64_t>(*megabytes) << 20);
    }
    settings.threads =
        static_cast<int>(*integer_option(values, "threads", 1, Settings::max_threads));
    settings.allocation = parse_allocation(*text_option(values, "allocation"));
    if (const auto file = text_option(values, "weights")) {
        settings.weights = load_weights(path_from_utf8(*file));
    }
    if (values.contains("tune")) {
        for (const std::string& assignment : values["tune"].as<std::vector<std::string>>()) {
            apply_tuning(settings.tuning, assignment);
        }
    }
    return settings;
}

}  // namespace zeno::brain
