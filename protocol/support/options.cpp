#include "protocol/support/options.hpp"

#include <fmt/format.h>

#include <boost/program_options/parsers.hpp>
#include <charconv>
#include <iostream>
#include <stdexcept>
#include <utility>

#include "protocol/text/fields.hpp"

namespace zeno::protocol {
namespace {

namespace po = boost::program_options;

constexpr unsigned help_width = 100;

}  // namespace

Options::Options(std::string usage) : usage_(std::move(usage)), described_("Options", help_width) {}

Options& Options::value(const char* name, const char* placeholder, const char* help,
                        const std::string& fallback) {
    auto* semantic = po::value<std::string>()->value_name(placeholder);
    described_.add_options()(name, fallback.empty() ? semantic : semantic->default_value(fallback),
                             help);
    return *this;
}

Options& Options::list(const char* name, const char* placeholder, const char* help) {
    described_.add_options()(name, po::value<std::vector<std::string>>()->value_name(placeholder),
                             help);
    return *this;
}

Options& Options::flag(const char* name, const char* help) {
    // As a list of no values it may come again, for another engine.
    described_.add_options()(name, po::value<std::vector<std::string>>()->zero_tokens(), help);
    return *this;
}

Options& Options::with_operands(std::size_t most) {
    most_operands_ = most;
    return *this;
}

bool Options::parse(const std::vector<std::string>& arguments) {
    flag("help,h", "Show this text");
    // An abbreviation in a script would break when a later option begins the same way.
    constexpr int style =
        po::command_line_style::default_style & ~po::command_line_style::allow_guessing;
    const po::parsed_options parsed =
        po::command_line_parser(arguments).options(described_).style(style).run();
    po::store(parsed, values_);
    if (given("help")) {
        std::cout << usage_ << "\n\n" << described_;
        return false;
    }
    in_order_ = parsed.options;
    operands_ = po::collect_unrecognized(parsed.options, po::include_positional);
    if (operands_.size() > most_operands_) {
        throw std::invalid_argument(
            fmt::format("\"{}\" belongs to no option; see --help", operands_[most_operands_]));
    }
    return true;
}

bool Options::given(const std::string& name) const {
    return values_.contains(name) && !values_[name].defaulted();
}

std::string Options::text(const std::string& name) const {
    if (!values_.contains(name)) {
        throw std::invalid_argument(fmt::format("--{} is required; see --help", name));
    }
    return values_[name].as<std::string>();
}

std::int64_t Options::integer(const std::string& name, std::int64_t least,
                              std::int64_t most) const {
    return parse_integer(text(name), "--" + name, least, most);
}

double Options::real(const std::string& name, double least, double most) const {
    return parse_real(name, text(name), least, most);
}

std::optional<std::string> Options::text_if_given(const std::string& name) const {
    return given(name) ? std::optional{text(name)} : std::nullopt;
}

std::optional<std::int64_t> Options::integer_if_given(const std::string& name, std::int64_t least,
                                                      std::int64_t most) const {
    return given(name) ? std::optional{integer(name, least, most)} : std::nullopt;
}

std::vector<std::string> Options::texts(const std::string& name) const {
    return given(name) ? values_[name].as<std::vector<std::string>>() : std::vector<std::string>{};
}

double parse_real(std::string_view name, std::string_view text, double least, double most) {
    const std::string_view digits = trimmed(text).substr(trimmed(text).starts_with('+') ? 1 : 0);
    const char* const last = digits.data() + digits.size();
    double value = 0;
    const auto [end, error] = std::from_chars(digits.data(), last, value);
    if (error == std::errc{} && end == last && value >= least && value <= most) {
        return value;
    }
    throw std::invalid_argument(fmt::format("--{} must be a number from {} to {}, not {}", name,
                                            least, most, excerpt(text)));
}

}  // namespace zeno::protocol
