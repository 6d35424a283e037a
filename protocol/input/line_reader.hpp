#pragma once

#include <cstddef>
#include <optional>
#include <streambuf>
#include <string>

namespace zeno::protocol {

constexpr std::size_t max_line_length = 4096;

/// Cuts a manager's input into lines, in bounded memory and without waiting for the next line.
class LineReader {
public:
    explicit LineReader(std::streambuf& input) : input_(input) {}

    /// The next line that is not blank, with no ending, indent or byte order mark; nothing at the
    /// end of input. A line past the limit is cut to `max_line_length` + 1 bytes.
    [[nodiscard]] std::optional<std::string> next();
    /// Whether some of the last line had not yet arrived when it was asked for.
    [[nodiscard]] bool had_to_wait() const { return had_to_wait_; }

private:
    [[nodiscard]] int next_byte();
    void drop_byte_order_mark(std::string& line);

    std::streambuf& input_;
    bool is_first_line_ = true;
    bool is_utf16_ = false;
    bool had_to_wait_ = false;
};

}  // namespace zeno::protocol
