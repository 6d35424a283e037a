#include "protocol/files/text_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <charconv>
#include <utility>

namespace zeno::protocol {
namespace {

/// DOS ended its text files with Ctrl-Z, and some programs end them with NUL.
constexpr std::string_view line_padding{" \t\f\v\x1a\0", 6};
constexpr std::array<std::pair<std::string_view, std::string_view>, 6> plain_spellings{{
    {"\xef\xbb\xbf", ""},   // Byte-order mark; files that were joined have several.
    {"\xe2\x80\x8b", ""},   // Zero-width space.
    {"\xc2\xa0", " "},      // No-break space.
    {"\xe2\x80\xaf", " "},  // Narrow no-break space.
    {"\xe2\x80\x93", "-"},  // En dash.
    {"\xe2\x88\x92", "-"},  // Minus sign.
}};

}  // namespace

std::optional<TextLine> LineScanner::next() {
    while (!rest_.empty()) {
        const auto end = std::ranges::find_if(rest_, [](char c) { return c == '\n' || c == '\r'; });
        ++number_;
        if (static_cast<std::size_t>(end - rest_.begin()) > max_text_line_bytes) {
            throw error_at({number_, {}},
                           fmt::format("it is over the limit of {} bytes", max_text_line_bytes));
        }
        std::string text{rest_.begin(), end};
        rest_.remove_prefix(text.size());
        rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : rest_.empty() ? 0 : 1);
        if (std::ranges::any_of(text, [](unsigned char c) { return c >= 0x80; })) {
            for (const auto& [fancy, plain] : plain_spellings) {
                boost::replace_all(text, fancy, plain);
            }
        }
        text.erase(text.find_last_not_of(line_padding) + 1);
        if (!text.empty()) {
            return TextLine{number_, text.substr(text.find_first_not_of(line_padding))};
        }
    }
    return std::nullopt;
}

std::vector<TextLine> text_lines(std::string_view bytes, const std::string& encoding) {
    const std::string text = to_utf8(bytes, encoding);
    LineScanner scanner{text};
    std::vector<TextLine> lines;
    while (std::optional<TextLine> line = scanner.next()) {
        if (lines.size() == max_text_lines) {
            throw std::invalid_argument(
                fmt::format("it is over the limit of {} lines", max_text_lines));
        }
        lines.push_back(std::move(*line));
    }
    return lines;
}

std::invalid_argument error_at(const TextLine& line, std::string_view cause) {
    const bool has_nul = line.text.find('\0') != std::string::npos;
    return std::invalid_argument(fmt::format(
        "line {}: {}{}", line.number, printable(cause),
        has_nul ? "; it has NUL bytes: UTF-16 needs a byte-order mark or --encoding" : ""));
}

std::string without_comment(const std::string& text) {
    const std::size_t hash = std::min(text.find('#'), text.size());
    const bool is_error =
        text.size() > hash + 3 && std::ranges::all_of(text.substr(hash + 1, 3), [](char c) {
            return (c >= 'A' && c <= 'Z') || c == '/';
        });
    return is_error ? text : text.substr(0, hash);
}

std::vector<int> integers_in(std::string_view text) {
    constexpr std::string_view separators = ",; \t\"";
    std::vector<int> numbers;
    while (text.find_first_not_of(separators) != std::string_view::npos) {
        text.remove_prefix(text.find_first_not_of(separators));
        std::string_view word = text.substr(0, text.find_first_of(separators));
        text.remove_prefix(word.size());
        word.remove_prefix(word.starts_with('+') ? 1 : 0);
        const char* const last = word.data() + word.size();
        const auto [end, error] = std::from_chars(word.data(), last, numbers.emplace_back());
        if (error != std::errc{} || end != last) {
            return {};
        }
    }
    return numbers;
}

}  // namespace zeno::protocol
