#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/files/file_io.hpp"
#include "protocol/text/encoding.hpp"

namespace zeno::protocol {

constexpr std::uint64_t max_text_file_bytes = std::uint64_t{64} << 20;
constexpr std::size_t max_text_lines = 1'000'000;
constexpr std::size_t max_text_line_bytes = std::size_t{1} << 20;

struct TextLine {
    int number = 0;  ///< From 1, as an editor counts.
    std::string text;
};

/// Gives the lines that are not blank, trimmed, whatever their endings. A word processor's spaces
/// and dashes become plain ones. Refuses a line of more than `max_text_line_bytes`.
class LineScanner {
public:
    explicit LineScanner(std::string_view utf8) : rest_(utf8) {}
    [[nodiscard]] std::optional<TextLine> next();

private:
    std::string_view rest_;
    int number_ = 0;
};

/// All such lines, decoded by `to_utf8`. Refuses more than `max_text_lines`.
[[nodiscard]] std::vector<TextLine> text_lines(std::string_view bytes,
                                               const std::string& encoding = {});

/// A refusal of the form "line 3: cause".
[[nodiscard]] std::invalid_argument error_at(const TextLine& line, std::string_view cause);

/// What `parse` makes of a file's lines. Its refusals gain the file's name.
template <typename Parser>
[[nodiscard]] auto parse_text_file(const std::filesystem::path& path, Parser parse,
                                   const std::string& encoding = {}) {
    try {
        return parse(text_lines(read_file(path, max_text_file_bytes), encoding));
    } catch (const std::invalid_argument& error) {
        throw std::invalid_argument(path_text(path) + ": " + error.what());
    }
}

/// The text before a `#`. A spreadsheet's #N/A or #REF! stands for a lost value, and is kept.
[[nodiscard]] std::string without_comment(const std::string& text);

/// The integers of a line, split by commas, semicolons or spaces. None if it holds anything else.
[[nodiscard]] std::vector<int> integers_in(std::string_view text);

}  // namespace zeno::protocol
