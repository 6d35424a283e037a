#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace zeno::protocol {

[[nodiscard]] constexpr bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

/// Every byte beyond ASCII counts as a letter.
[[nodiscard]] constexpr bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c & 0x80) != 0;
}

/// With the ASCII capitals made small, whatever the locale.
[[nodiscard]] std::string lowered(std::string_view text);
[[nodiscard]] std::string_view trimmed(std::string_view text);
/// The first word and the rest, both trimmed.
[[nodiscard]] std::pair<std::string_view, std::string_view> split_word(std::string_view text);
/// One field more than there are commas, empty ones included.
[[nodiscard]] std::vector<std::string_view> split_at_commas(std::string_view text);

/// A user's text made fit for an error message: in quotes, short, printable and on one line.
[[nodiscard]] std::string excerpt(std::string_view text);

/// Nothing unless the whole text is one decimal integer that fits.
[[nodiscard]] std::optional<int> whole_number(std::string_view text);
/// Throws std::invalid_argument, naming `what` and the cause, unless the text is an integer from
/// `min` to `max`.
[[nodiscard]] std::int64_t parse_integer(std::string_view text, std::string_view what,
                                         std::int64_t min, std::int64_t max);

}  // namespace zeno::protocol
