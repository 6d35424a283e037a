#include "protocol/files/html_page.hpp"

#include <fmt/format.h>

#include "protocol/files/board_viewer.hpp"
#include "protocol/files/text_file.hpp"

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
<style>{common_style}{viewer_style}{style}</style>
</head>
<body>
<h1>{title}</h1>
{body}
<script>"use strict";{viewer_script}{script}</script>
</body>
</html>
)html";

constexpr std::string_view common_page_style = R"css(
:root { color-scheme: light dark; }
body { font: 15px/1.45 system-ui, sans-serif; max-width: 64rem; margin: 1.5rem auto;
       padding: 0 1rem; }
h1 { font-size: 1.5rem; overflow-wrap: anywhere; }
h2 { font-size: 1.1rem; margin: 1.6rem 0 .5rem; }
table { border-collapse: collapse; display: block; overflow-x: auto;
        font-variant-numeric: tabular-nums; }
th, td { padding: .25rem .7rem; text-align: right; border-bottom: 1px solid #8884; }
th:first-child, td:first-child { text-align: left; }
)css";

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
        fmt::arg("common_style", common_page_style), fmt::arg("viewer_style", board_viewer_style),
        fmt::arg("style", page.style), fmt::arg("body", page.body),
        fmt::arg("viewer_script", board_viewer_script), fmt::arg("script", page.script));
}

}  // namespace zeno::protocol
