#include "protocol/text/encoding.hpp"

#ifdef _WIN32
#include <boost/locale/encoding.hpp>
#else
#include <iconv.h>
#endif

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <boost/endian/conversion.hpp>
#include <boost/locale/encoding_utf.hpp>
#include <iterator>
#include <optional>
#include <stdexcept>

#include "protocol/text/fields.hpp"

namespace zeno::protocol {
namespace {

constexpr std::string_view utf8_mark = "\xef\xbb\xbf";
constexpr std::string_view utf16_little_mark = "\xff\xfe";
constexpr std::string_view utf16_big_mark = "\xfe\xff";

/// Nothing if the encoding is unknown or the bytes are not in it.
std::optional<std::string> converted(std::string_view bytes, const std::string& encoding) {
#ifdef _WIN32
    try {
        return boost::locale::conv::to_utf<char>(std::string{bytes}, encoding,
                                                 boost::locale::conv::stop);
    } catch (const std::runtime_error&) {
        return std::nullopt;
    }
#else
    // Not Boost.Locale: its shared library loads ICU, which would slow every start of the brain.
    iconv_t converter = iconv_open("UTF-8", encoding.c_str());
    if (reinterpret_cast<std::intptr_t>(converter) == -1) {
        return std::nullopt;
    }
    constexpr std::size_t most_growth = 3;
    std::string text(bytes.size() * most_growth, '\0');
    char* in = const_cast<char*>(bytes.data());
    char* out = text.data();
    std::size_t unread = bytes.size();
    std::size_t room = text.size();
    iconv(converter, &in, &unread, &out, &room);
    iconv(converter, nullptr, nullptr, &out, &room);
    iconv_close(converter);
    text.resize(text.size() - room);
    return unread == 0 ? std::optional{std::move(text)} : std::nullopt;
#endif
}

/// This needs none of the system's converters, which a static program lacks.
std::string from_utf16(std::string_view bytes, boost::endian::order order) {
    std::u16string units(bytes.size() / 2, u'\0');
    std::copy_n(bytes.data(), units.size() * 2, reinterpret_cast<char*>(units.data()));
    for (char16_t& unit : units) {
        unit = boost::endian::conditional_reverse(unit, order, boost::endian::order::native);
    }
    return boost::locale::conv::utf_to_utf<char>(units);
}

std::string without_controls(std::string_view text, bool keeps_lines) {
    using Utf8 = boost::locale::utf::utf_traits<char>;
    std::string result;
    for (const char *next = text.data(), *end = next + text.size(); next != end;) {
        const char* const start = next;
        const boost::locale::utf::code_point code = Utf8::decode(next, end);
        const bool is_valid = boost::locale::utf::is_valid_codepoint(code);
        const bool is_control = (code < 0x20 || (code >= 0x7f && code < 0xa0)) &&
                                !(keeps_lines && (code == '\n' || code == '\t'));
        next = is_valid ? next : start + 1;
        Utf8::encode(is_valid && !is_control ? code : '?', std::back_inserter(result));
    }
    return result;
}

}  // namespace

bool has_byte_order_mark(std::string_view bytes) {
    return bytes.starts_with(utf8_mark) || bytes.starts_with(utf16_little_mark) ||
           bytes.starts_with(utf16_big_mark);
}

bool is_utf8(std::string_view bytes) {
    namespace utf = boost::locale::utf;
    for (const char *next = bytes.data(), *end = next + bytes.size(); next != end;) {
        if (!utf::is_valid_codepoint(utf::utf_traits<char>::decode(next, end))) {
            return false;
        }
    }
    return true;
}

void require_encoding(const std::string& name) {
    if (!lowered(name).starts_with("utf-16") && !converted("", name)) {
        throw std::invalid_argument("unknown encoding " + excerpt(name) +
                                    ": use a name like utf-8, windows-1251, gbk or shift_jis");
    }
}

std::string to_utf8(std::string_view bytes, const std::string& encoding) {
    using boost::endian::order;
    const std::string name = lowered(encoding);
    if (bytes.starts_with(utf8_mark)) {
        return std::string{bytes.substr(utf8_mark.size())};
    }
    if (has_byte_order_mark(bytes)) {
        return from_utf16(bytes.substr(2),
                          bytes.starts_with(utf16_big_mark) ? order::big : order::little);
    }
    if (name.starts_with("utf-16")) {
        return from_utf16(bytes, name == "utf-16be" ? order::big : order::little);
    }
    std::optional<std::string> text;
    if (!name.empty() && name != "utf-8") {
        text = converted(bytes, name);
    }
    return text ? std::move(*text) : std::string{bytes};
}

std::string printable(std::string_view text) {
    return without_controls(text, false);
}

std::string printable_lines(std::string_view text) {
    std::string lines{trimmed(text)};
    boost::replace_all(lines, "\r\n", "\n");
    std::ranges::replace(lines, '\r', '\n');
    return without_controls(lines, true);
}

}  // namespace zeno::protocol
