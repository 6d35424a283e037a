#pragma once

#include <string_view>
#include <vector>

namespace zeno::protocol {

/// One value of a property, as it stands in the file: not decoded, and with its escapes.
struct SgfValue {
    std::string_view name;
    std::string_view text;
    std::size_t offset = 0;
};

/// Splits SGF into brackets and nodes. Throws std::invalid_argument for bad syntax.
class SgfScanner {
public:
    explicit SgfScanner(std::string_view text) : text_(text) {}

    [[nodiscard]] std::size_t offset() const { return offset_; }
    /// Moves to the next game's bracket, past any plain text. Returns whether there is one.
    bool find_game();
    /// Takes `(`, `)` or `;`.
    char take_mark();
    /// The values after a `;`.
    void take_node(std::vector<SgfValue>& values);

private:
    [[nodiscard]] std::size_t after_blanks(std::size_t offset) const;
    [[nodiscard]] std::size_t after_name(std::size_t offset) const;
    [[nodiscard]] char at(std::size_t offset) const;
    [[nodiscard]] bool syntax_resumes_at(std::size_t offset) const;
    std::string_view take_value();

    std::string_view text_;
    std::size_t offset_ = 0;
};

}  // namespace zeno::protocol
