#include "protocol/text/fields.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <stdexcept>

namespace zeno::protocol {
namespace {

constexpr std::string_view blanks = " \t\r\n\v\f";
constexpr std::size_t longest_excerpt = 32;

template <typename Integer>
std::errc read_integer(std::string_view text, Integer& value) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return end == text.data() + text.size() ? error : std::errc::invalid_argument;
}

}  // namespace

std::string lowered(std::string_view text) {
    std::string result{text};
    for (char& c : result) {
        c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    }
    return result;
}

std::string_view trimmed(std::string_view text) {
    const std::size_t first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos) {
        return {};
    }
    return text.substr(first, text.find_last_not_of(blanks) + 1 - first);
}

std::pair<std::string_view, std::string_view> split_word(std::string_view text) {
    text = trimmed(text);
    const std::size_t end = std::min(text.find_first_of(blanks), text.size());
    return {text.substr(0, end), trimmed(text.substr(end))};
}

std::vector<std::string_view> split_at_commas(std::string_view text) {
    std::vector<std::string_view> fields;
    for (std::size_t comma = 0; (comma = text.find(',')) != std::string_view::npos;) {
        fields.push_back(text.substr(0, comma));
        text.remove_prefix(comma + 1);
    }
    fields.push_back(text);
    return fields;
}

std::string excerpt(std::string_view text) {
    std::string shown{text.substr(0, longest_excerpt)};
    std::ranges::replace_if(
        shown, [](char c) { return c < ' ' || c > '~'; }, '?');
    return fmt::format("\"{}{}\"", shown, text.size() > longest_excerpt ? "..." : "");
}

std::optional<int> whole_number(std::string_view text) {
    int value = 0;
    return read_integer(text, value) == std::errc{} ? std::optional{value} : std::nullopt;
}

std::int64_t parse_integer(std::string_view text, std::string_view what, std::int64_t min,
                           std::int64_t max) {
    text = trimmed(text);
    std::int64_t value = 0;
    const std::errc error = read_integer(text, value);
    if (error == std::errc::invalid_argument) {
        throw std::invalid_argument(
            fmt::format("{} must be a whole number, not {}", what, excerpt(text)));
    }
    if (error != std::errc{} || value < min || value > max) {
        const bool is_low = error == std::errc{} ? value < min : text.starts_with('-');
        throw std::invalid_argument(fmt::format("{} {} is out of range: the {} is {}", what,
                                                excerpt(text), is_low ? "least" : "most",
                                                is_low ? min : max));
    }
    return value;
}

}  // namespace zeno::protocol
