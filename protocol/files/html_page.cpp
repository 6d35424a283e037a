#include "protocol/files/html_page.hpp"

#include <fmt/format.h>

#include "protocol/page/board.css.hpp"
#include "protocol/page/board.js.hpp"
#include "protocol/page/board_viewer.js.hpp"
#include "protocol/page/page.css.hpp"
#include "protocol/text/encoding.hpp"

namespace zeno::protocol {
namespace {

constexpr std::string_view page_frame = R"html(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="Zeno {version}">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{title}</title>
<style>{common_style}{board_style}{style}</style>
</head>
<body data-rows="{rows}">
<h1>{title}</h1>
{body}
<script>"use strict";{board_script}{viewer_script}{script}</script>
</body>
</html>
)html";

}  // namespace

std::string escape_html(std::string_view text) {
    std::string escaped;
    for (const char c : printable(text)) {
        if (std::string_view{"&<>\"'"}.find(c) == std::string_view::npos) {
            escaped += c;
        } else {
            escaped += c == '<' ? "&lt;" : c == '>' ? "&gt;" : fmt::format("&#{};", int{c});
        }
    }
    return escaped;
}

std::string html_text(const HtmlPage& page) {
    return fmt::format(
        page_frame, fmt::arg("version", ZENO_VERSION), fmt::arg("title", escape_html(page.title)),
        fmt::arg("common_style", embedded::page_css), fmt::arg("board_style", embedded::board_css),
        fmt::arg("style", page.style), fmt::arg("rows", rows_name(page.rows)),
        fmt::arg("body", page.body), fmt::arg("board_script", embedded::board_js),
        fmt::arg("viewer_script", embedded::board_viewer_js), fmt::arg("script", page.script));
}

}  // namespace zeno::protocol
