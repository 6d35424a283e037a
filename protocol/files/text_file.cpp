#include "protocol/files/text_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <boost/locale/utf.hpp>
#include <charconv>
#include <iterator>
#include <utility>

namespace zeno::protocol {
namespace {

namespace utf = boost::locale::utf;

/// DOS ended its text files with Ctrl-Z.
constexpr std::string_view line_padding = " \t\f\v\x1a";
constexpr std::array<std::pair<std::string_view, std::string_view>, 8> plain_spellings{{
    {"\r\n", "\n"},
    {"\r", "\n"},
    {"\xef\xbb\xbf", ""},   // Byte-order mark; files that were joined have several.
    {"\xe2\x80\x8b", ""},   // Zero-width space.
    {"\xc2\xa0", " "},      // No-break space.
    {"\xe2\x80\xaf", " "},  // Narrow no-break space.
    {"\xe2\x80\x93", "-"},  // En dash.
    {"\xe2\x88\x92", "-"},  // Minus sign.
}};

template <typename Unit>
std::string repaired_utf8(std::basic_string_view<Unit> units, bool keep_controls) {
    std::string text;
    for (auto next = units.begin(); next != units.end();) {
        const auto start = next;
        const utf::code_point code = utf::utf_traits<Unit>::decode(next, units.end());
        const bool is_control = code < 0x20 || (code >= 0x7f && code < 0xa0);
        if (!utf::is_valid_codepoint(code)) {
            text += '?';
            next = start + 1;
        } else {
            utf::utf_traits<char>::encode(is_control && !keep_controls ? '?' : code,
                                          std::back_inserter(text));
        }
    }
    return text;
}

std::string from_utf16(std::string_view bytes, std::size_t high_byte) {
    std::u16string units;
    for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
        units += static_cast<char16_t>(static_cast<unsigned char>(bytes[i + high_byte]) << 8 |
                                       static_cast<unsigned char>(bytes[i + 1 - high_byte]));
    }
    return repaired_utf8<char16_t>(units, true);
}

/// Without a mark, UTF-16 shows itself by the zero half of its first ASCII character.
std::string decoded(std::string_view bytes) {
    if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
        return from_utf16(bytes, bytes.front() == '\xff' ? 1 : 0);
    }
    const std::size_t zero = bytes.find('\0');
    return zero == std::string_view::npos ? std::string{bytes} : from_utf16(bytes, zero % 2);
}

}  // namespace

std::vector<TextLine> text_lines(std::string_view bytes) {
    std::string text = decoded(bytes);
    for (const auto& [fancy, plain] : plain_spellings) {
        boost::replace_all(text, fancy, plain);
    }
    std::vector<TextLine> lines;
    std::string_view rest = text;
    for (int number = 1; !rest.empty(); ++number) {
        std::string_view line = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(std::min(line.size() + 1, rest.size()));
        line = line.substr(0, line.find_last_not_of(line_padding) + 1);
        if (!line.empty()) {
            lines.push_back(
                {number, std::string{line.substr(line.find_first_not_of(line_padding))}});
        }
    }
    return lines;
}

std::invalid_argument error_at(const TextLine& line, std::string_view cause) {
    return std::invalid_argument(fmt::format("line {}: {}", line.number, printable(cause)));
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

std::string printable(std::string_view text) {
    return repaired_utf8(text, false);
}

}  // namespace zeno::protocol
