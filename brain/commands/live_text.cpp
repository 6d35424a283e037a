#include "brain/commands/live_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <iostream>

#include "protocol/support/terminal.hpp"

namespace zeno::brain {
namespace {

bool is_dumb_terminal() {
    const char* const name = std::getenv("TERM");
    return name != nullptr && std::string_view{name} == "dumb";
}

}  // namespace

LiveText::LiveText() : columns_(is_dumb_terminal() ? 0 : protocol::error_terminal_columns()) {}

void LiveText::erase() const {
    if (rows_shown_ > 0) {
        std::cerr << "\r\x1b[" << rows_shown_ << "A\x1b[J";
    }
}

void LiveText::show(std::string_view lines) {
    // The cursor cannot go back to rows that have scrolled away or wrapped.
    constexpr int most_rows = 20;
    if (columns_ == 0) {
        return;
    }
    erase();
    std::string text;
    for (rows_shown_ = 0; !lines.empty() && rows_shown_ < most_rows; ++rows_shown_) {
        const std::size_t end = lines.find('\n');
        text += fmt::format("{}\n", lines.substr(0, std::min<std::size_t>(end, columns_ - 1)));
        lines.remove_prefix(end + 1);
    }
    std::cerr << text;
}

}  // namespace zeno::brain
