#include "protocol/records/sgf_scanner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/locale/utf.hpp>
#include <stdexcept>

#include "protocol/text/fields.hpp"

namespace zeno::protocol {
namespace {

constexpr std::size_t most_values_in_node = 10'000;

}  // namespace

bool SgfScanner::find_game() {
    for (; offset_ < text_.size(); ++offset_) {
        if (at(offset_) == '(' && at(after_blanks(offset_ + 1)) == ';') {
            return true;
        }
        if (at(offset_) == ';' && at(after_name(after_blanks(offset_ + 1))) == '[') {
            throw std::invalid_argument(excerpt(text_.substr(offset_)) +
                                        " is outside a game's brackets");
        }
    }
    return false;
}

char SgfScanner::take_mark() {
    offset_ = after_blanks(offset_);
    if (offset_ == text_.size()) {
        throw std::invalid_argument("it is cut short: a \")\" is missing");
    }
    const char mark = at(offset_);
    if (mark != '(' && mark != ')' && mark != ';') {
        throw std::invalid_argument("expected a node like ;B[hh] at " +
                                    excerpt(text_.substr(offset_)));
    }
    ++offset_;
    return mark;
}

void SgfScanner::take_node(std::vector<SgfValue>& values) {
    values.clear();
    for (offset_ = after_blanks(offset_); after_name(offset_) > offset_;) {
        const std::string_view name = text_.substr(offset_, after_name(offset_) - offset_);
        offset_ = after_blanks(offset_ + name.size());
        if (at(offset_) != '[') {
            throw std::invalid_argument(fmt::format("expected a \"[\" after {}", excerpt(name)));
        }
        for (; at(offset_) == '['; offset_ = after_blanks(offset_)) {
            if (values.size() == most_values_in_node) {
                throw std::invalid_argument(
                    fmt::format("a node is over the limit of {} values", most_values_in_node));
            }
            const std::size_t start = offset_;
            values.push_back({name, take_value(), start});
        }
    }
}

std::size_t SgfScanner::after_blanks(std::size_t offset) const {
    while (at(offset) == ' ' || (at(offset) >= '\t' && at(offset) <= '\r')) {
        ++offset;
    }
    return offset;
}

/// Renju's `5A` has a digit.
std::size_t SgfScanner::after_name(std::size_t offset) const {
    while (is_digit(at(offset)) || (is_letter(at(offset)) && (at(offset) & 0x80) == 0)) {
        ++offset;
    }
    return offset;
}

char SgfScanner::at(std::size_t offset) const {
    return offset < text_.size() ? text_[offset] : '\0';
}

bool SgfScanner::syntax_resumes_at(std::size_t offset) const {
    offset = after_blanks(offset);
    while (at(offset) == ';' || at(offset) == '(' || at(offset) == ')') {
        offset = after_blanks(offset + 1);
    }
    return offset >= text_.size() || at(offset) == '\x1a' ||
           at(after_blanks(after_name(offset))) == '[';
}

/// In GBK, Big5 and Shift JIS the second byte of a character may be `\` or `]`, and a file's `CA`
/// is often wrong. So after a byte that is not UTF-8, what follows decides where the value ends.
std::string_view SgfScanner::take_value() {
    namespace utf = boost::locale::utf;
    const std::size_t start = offset_ + 1;
    bool is_utf8 = true;
    for (std::size_t i = start; i < text_.size();) {
        const bool may_be_second_byte = !is_utf8 && (text_[i - 1] & 0x80) != 0;
        if (text_[i] == ']' && (!may_be_second_byte || syntax_resumes_at(i + 1))) {
            offset_ = i + 1;
            return text_.substr(start, i - start);
        }
        if (text_[i] == '\\') {
            const bool is_escape = at(i + 1) == '\\' || at(i + 1) == ']';
            const bool ends_value =
                may_be_second_byte && at(i + 1) == ']' && syntax_resumes_at(i + 2);
            i += is_escape && !ends_value ? 2 : 1;
            continue;
        }
        const char* next = text_.data() + i;
        is_utf8 = is_utf8 && utf::is_valid_codepoint(
                                 utf::utf_traits<char>::decode(next, text_.data() + text_.size()));
        i = is_utf8 ? static_cast<std::size_t>(next - text_.data()) : i + 1;
    }
    throw std::invalid_argument("it is cut short: a \"]\" is missing");
}

}  // namespace zeno::protocol
