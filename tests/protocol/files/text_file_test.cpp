#include "protocol/files/text_file.hpp"

#include <doctest/doctest.h>

#include "protocol/files/html_page.hpp"

namespace zeno::protocol {
namespace {

std::string numbered_lines(std::string_view bytes, const std::string& encoding = {}) {
    std::string text;
    for (const TextLine& line : text_lines(bytes, encoding)) {
        text += std::to_string(line.number) + ':' + line.text + '|';
    }
    return text;
}

std::string utf16_bytes(std::u16string_view units, bool big_endian) {
    std::string bytes;
    for (const char16_t unit : units) {
        bytes += static_cast<char>(big_endian ? unit >> 8 : unit & 0xff);
        bytes += static_cast<char>(big_endian ? unit & 0xff : unit >> 8);
    }
    return bytes;
}

TEST_CASE("a text file reads the same however it was saved") {
    const std::string expected = "1:Ж 😀|3:-1,2|";
    CHECK(numbered_lines("Ж 😀\n\n-1,2\n") == expected);
    CHECK(numbered_lines("\xef\xbb\xbfЖ 😀\r\n \t\r\n  -1,2 \r\n\x1a") == expected);
    CHECK(numbered_lines("Ж\u00a0😀\r\r\u22121,2") == expected);
    for (const bool big_endian : {false, true}) {
        CHECK(numbered_lines(utf16_bytes(u"\ufeffЖ 😀\r\n\r\n-1,2", big_endian)) == expected);
        CHECK(numbered_lines(utf16_bytes(u"Ж 😀\r\n\r\n-1,2", big_endian),
                             big_endian ? "UTF-16BE" : "utf-16le") == expected);
    }
}

TEST_CASE("only a byte-order mark or a name says what the encoding is") {
    CHECK(numbered_lines({"h8 i9\n\0", 7}) == "1:h8 i9|");
    CHECK(numbered_lines("\xc8\xe2\xe0\xed", "windows-1251") == "1:Иван|");
    CHECK(numbered_lines("\xef\xbb\xbfИван", "windows-1251") == "1:Иван|");
    CHECK(numbered_lines("\xba\xda\n\xff\nh8", "gbk").ends_with("3:h8|"));
    CHECK_THROWS_WITH(require_encoding("runic"), doctest::Contains("unknown encoding \"runic\""));
}

TEST_CASE("a line is a list of integers only if it holds nothing else") {
    CHECK(integers_in("0,-1, +2;3\t\"4\",") == std::vector{0, -1, 2, 3, 4});
    for (const char* text : {"1,x", "1.5,2", "1,99999999999", "1-2", "+", ""}) {
        CHECK(integers_in(text).empty());
    }
}

TEST_CASE("other people's text stays text") {
    CHECK(printable("Ж\x1b[2J\n\xff\xd0.") == "Ж?[2J???.");
    CHECK(escape_html("<a b=\"c\" d='&'>") == "&lt;a b=&#34;c&#34; d=&#39;&#38;&#39;&gt;");
    CHECK(html_text({"</title><i>", "", "", ""}).find("<i>") == std::string::npos);
}

}  // namespace
}  // namespace zeno::protocol
