#include "protocol/input/line_reader.hpp"

namespace zeno::protocol {

std::optional<std::string> LineReader::next() {
    had_to_wait_ = false;
    std::string line;
    for (int c = next_byte(); c != std::streambuf::traits_type::eof(); c = next_byte()) {
        const bool ends_line = c == '\n' || c == '\r';
        if (ends_line && !line.empty()) {
            is_first_line_ = false;
            return line;
        }
        const bool is_indent = line.empty() && (c == ' ' || c == '\t' || c == '\v' || c == '\f');
        // Commands are ASCII, which UTF-16 of either byte order only pads with zeros.
        const bool is_padding = is_utf16_ && c == '\0';
        if (!ends_line && !is_indent && !is_padding && line.size() <= max_line_length) {
            line += static_cast<char>(c);
            drop_byte_order_mark(line);
        }
    }
    return line.empty() ? std::nullopt : std::optional{line};
}

int LineReader::next_byte() {
    had_to_wait_ = had_to_wait_ || input_.in_avail() <= 0;
    return input_.sbumpc();
}

void LineReader::drop_byte_order_mark(std::string& line) {
    if (line == "\xEF\xBB\xBF") {
        line.clear();
    } else if (is_first_line_ && (line == "\xFF\xFE" || line == "\xFE\xFF")) {
        is_utf16_ = true;
        line.clear();
    }
}

}  // namespace zeno::protocol
