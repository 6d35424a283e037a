#include "brain/commands/ini_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <boost/program_options/value_semantic.hpp>
#include <boost/program_options/variables_map.hpp>
#include <sstream>

#include "protocol/files/text_file.hpp"
#include "protocol/text/fields.hpp"

namespace zeno::brain {
namespace {

constexpr std::uint64_t max_ini_bytes = 1 << 16;

std::string switch_argument(const std::string& name, const std::string& value) {
    boost::any is_on;
    try {
        boost::program_options::validate(is_on, std::vector{value}, static_cast<bool*>(nullptr), 0);
    } catch (const boost::program_options::error&) {
        throw std::invalid_argument(
            fmt::format("{} must be yes or no, not {}", name, protocol::excerpt(value)));
    }
    return boost::any_cast<bool>(is_on) ? "--" + name : "";
}

/// Nothing for a comment or a section's heading.
std::optional<IniOption> parse_ini_line(const std::string& line,
                                        const std::filesystem::path& folder) {
    namespace po = boost::program_options;
    std::istringstream text{line.starts_with(';') ? "" : line};
    std::vector<po::option> parsed;
    try {
        parsed = po::parse_config_file(text, po::options_description{}, true).options;
    } catch (const po::error&) {
        throw std::invalid_argument("expected NAME = VALUE, not " + protocol::excerpt(line));
    }
    if (parsed.empty()) {
        return std::nullopt;
    }
    std::string name = protocol::lowered(parsed.front().string_key);
    std::ranges::replace(name, '_', '-');
    std::string value = parsed.front().value.empty() ? "" : parsed.front().value.front();
    if (value.size() >= 2 && value.starts_with('"') && value.ends_with('"')) {
        value = value.substr(1, value.size() - 2);
    }
    if (value.empty()) {
        throw std::invalid_argument(protocol::excerpt(name) + " has no value");
    }
    if (name == "ponder" || name == "vary") {
        return IniOption{name, switch_argument(name, value), {}};
    }
    // A manager starts the brain in some other folder.
    if (name == "book" || name == "weights") {
        value = protocol::path_to_utf8(folder / protocol::path_from_utf8(value));
    }
    return IniOption{name, fmt::format("--{}={}", name, value), {}};
}

void read_ini_file(const std::filesystem::path& path, IniFiles& files) {
    const std::vector<protocol::TextLine> lines =
        protocol::text_lines(protocol::read_file(path, max_ini_bytes));
    files.notices.push_back("read the options in " + protocol::path_text(path));
    const auto first = static_cast<std::ptrdiff_t>(files.options.size());
    for (const protocol::TextLine& line : lines) {
        const std::string place =
            fmt::format("{}, line {}", protocol::path_text(path.filename()), line.number);
        try {
            std::optional<IniOption> option = parse_ini_line(line.text, path.parent_path());
            if (option && option->name != "tune" &&
                std::ranges::count(files.options.begin() + first, files.options.end(), option->name,
                                   &IniOption::name) > 0) {
                throw std::invalid_argument(option->name + " is set further up");
            }
            if (option) {
                option->place = place;
                files.options.push_back(std::move(*option));
            }
        } catch (const std::exception& error) {
            files.notices.push_back(fmt::format("ignored {}: {}", place, error.what()));
        }
    }
}

}  // namespace

IniFiles read_ini_files(const std::filesystem::path& program) {
    constexpr std::string_view prefix = "pbrain-";
    const bool is_exe = protocol::lowered(protocol::path_to_utf8(program.extension())) == ".exe";
    const std::string name = protocol::path_to_utf8(is_exe ? program.stem() : program.filename());
    std::vector<std::string> stems{"zeno"};
    if (protocol::lowered(name).starts_with(prefix) && protocol::lowered(name) != "pbrain-zeno") {
        stems.insert(stems.begin(), name.substr(prefix.size()));
    }
    IniFiles files;
    for (const std::string& stem : stems) {
        const std::filesystem::path path =
            program.parent_path() / protocol::path_from_utf8(stem + ".ini");
        try {
            if (std::error_code ignored; !program.empty() && exists(path, ignored)) {
                read_ini_file(path, files);
            }
        } catch (const std::exception& error) {
            files.notices.push_back(
                fmt::format("ignored {}: {}", protocol::path_text(path), error.what()));
        }
    }
    return files;
}

}  // namespace zeno::brain
