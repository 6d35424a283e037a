#pragma once

#include <string>
#include <string_view>

#include "protocol/text/notation.hpp"

namespace zeno::protocol {

/// Text that stays text in an element or a quoted attribute.
[[nodiscard]] std::string escape_html(std::string_view text);

/// The parts of a page. Only the title is escaped here.
struct HtmlPage {
    std::string title;
    std::string body;
    std::string_view style;
    std::string_view script;  ///< Runs after the body, and may use the scripts of page/.
    Rows rows = Rows::top;
};

/// One file that loads nothing from anywhere, with the common style and the board viewer.
[[nodiscard]] std::string html_text(const HtmlPage& page);

}  // namespace zeno::protocol
