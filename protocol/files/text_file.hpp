#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/files/file_io.hpp"

namespace zeno::protocol {

constexpr std::uint64_t max_text_file_bytes = std::uint64_t{64} << 20;

struct TextLine {
    int number = 0;  ///< From 1, as an editor counts.
    std::string text;
};

/// The lines that are not blank, trimmed and in UTF-8. It takes UTF-8 and UTF-16, with or without
/// a byte-order mark, and any line ending. A word processor's spaces and dashes become plain ones.
[[nodiscard]] std::vector<TextLine> text_lines(std::string_view bytes);

/// A refusal of the form "line 3: cause".
[[nodiscard]] std::invalid_argument error_at(const TextLine& line, std::string_view cause);

/// What `parse` makes of a file's lines. Its refusals gain the file's name.
template <typename Parser>
[[nodiscard]] auto parse_text_file(const std::filesystem::path& path, Parser parse) {
    try {
        return parse(text_lines(read_file(path, max_text_file_bytes)));
    } catch (const std::invalid_argument& error) {
        throw std::invalid_argument(path_text(path) + ": " + error.what());
    }
}

/// The integers of a line, split by commas, semicolons or spaces. None if it holds anything else.
[[nodiscard]] std::vector<int> integers_in(std::string_view text);

/// Text that is safe on one line of a terminal or file: control characters and bytes that are not
/// UTF-8 become question marks.
[[nodiscard]] std::string printable(std::string_view text);

}  // namespace zeno::protocol
