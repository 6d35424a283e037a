#include <array>
#include <optional>

#include "protocol/files/game_reader.hpp"
#include "protocol/files/openings.hpp"
#include "protocol/text/notation.hpp"
#include "tests/fuzz/targets.hpp"

namespace zeno::fuzz {
namespace {

/// What `parse` returns, or nothing if it refuses in words that are safe to show.
template <typename Parser>
auto unless_refused(Parser parse) -> std::optional<decltype(parse())> {
    try {
        return parse();
    } catch (const std::invalid_argument& refusal) {
        require(refusal.what() == protocol::printable(refusal.what()),
                "a refusal is one printable line");
        return std::nullopt;
    }
}

}  // namespace

bool record(std::string_view bytes) {
    const std::vector<protocol::TextLine> lines = protocol::text_lines(bytes);
    bool was_accepted = false;
    for (const std::string_view extension : {"", ".psq", ".rec"}) {
        if (const auto game =
                unless_refused([&] { return protocol::parse_game(lines, extension); })) {
            const Position position =
                protocol::position_after(game->size, Rule::freestyle, game->moves);
            require(position.stone_count() == std::ssize(game->times), "each move has a time");
            const protocol::GameRecord copy =
                protocol::parse_psq(protocol::text_lines(protocol::psq_text(*game)));
            require(copy.size == game->size && copy.moves == game->moves,
                    "a record that is written reads back");
            was_accepted = true;
        }
    }
    return was_accepted;
}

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
                            std::vector<protocol::Opening>{found->back()},
                        "an opening that is written reads back");
            }
        }
        was_accepted |= found.has_value();
    }
    return was_accepted;
}

}  // namespace zeno::fuzz
