#pragma once

#include <string>
#include <string_view>

namespace zeno::protocol {

[[nodiscard]] bool has_byte_order_mark(std::string_view bytes);
[[nodiscard]] bool is_utf8(std::string_view bytes);

/// Throws std::invalid_argument unless the system knows the encoding, such as `windows-1251`.
void require_encoding(const std::string& name);

/// UTF-8 from the encoding that a byte-order mark names, or else from `encoding`. Without either,
/// and if the bytes do not decode, they stay as they are, so that their ASCII is never lost.
[[nodiscard]] std::string to_utf8(std::string_view bytes, const std::string& encoding = {});

/// Text that is safe on one line of a terminal or file: control characters and bytes that are not
/// UTF-8 become question marks.
[[nodiscard]] std::string printable(std::string_view text);
/// The same for text of several lines, which it trims and ends with LF alone.
[[nodiscard]] std::string printable_lines(std::string_view text);

}  // namespace zeno::protocol
