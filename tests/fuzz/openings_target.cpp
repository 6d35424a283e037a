#include <array>

#include "protocol/files/openings.hpp"
#include "tests/fuzz/refusal.hpp"

namespace zeno::fuzz {

bool openings(std::string_view bytes) {
    constexpr std::array<std::pair<Size, Rule>, 3> games{
        {{{15, 15}, Rule::renju}, {{32, 20}, Rule::caro}, {{5, 5}, Rule::freestyle}}};
    const std::vector<protocol::TextLine> lines = protocol::text_lines(bytes);
    bool was_accepted = false;
    for (const auto& game : games) {
        const auto parse = [&](const std::vector<protocol::TextLine>& text) {
            return protocol::parse_openings(text, game.first, game.second);
        };
        const auto found = unless_refused([&] { return parse(lines); });
        if (found) {
            for (const protocol::OpeningFormat format :
                 {protocol::OpeningFormat::offset, protocol::OpeningFormat::moves}) {
                const std::string text = protocol::opening_text(found->back(), game.first, format);
                require(parse(protocol::text_lines(text)) ==
                            std::vector<protocol::OpeningMoves>{found->back()},
                        "an opening that is written reads back");
            }
        }
        was_accepted |= found.has_value();
    }
    return was_accepted;
}

}  // namespace zeno::fuzz
