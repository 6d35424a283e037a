#include "protocol/files/openings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <tuple>

#include "core/game/game.hpp"
#include "protocol/text/fields.hpp"
#include "protocol/text/notation.hpp"

namespace zeno::protocol {
namespace {

Point centre_of(Size size) {
    return {size.width / 2, size.height / 2};
}

OpeningMoves parse_offsets(std::string_view text, Size size) {
    const std::vector<int> numbers = integers_in(text);
    if (numbers.empty() || numbers.size() % 2 != 0) {
        throw std::invalid_argument(
            fmt::format("expected pairs of offsets like 0,0, 1,-1 but found {}", excerpt(text)));
    }
    // Anything further out is off the board too, and could overflow.
    const auto bounded = [](int offset) {
        return std::clamp(offset, -Size::max_side * Size::max_side,
                          Size::max_side * Size::max_side);
    };
    const Point centre = centre_of(size);
    OpeningMoves moves;
    for (std::size_t i = 0; i < numbers.size(); i += 2) {
        moves.push_back({centre.x + bounded(numbers[i]), centre.y + bounded(numbers[i + 1])});
    }
    return moves;
}

OpeningMoves parse_opening(std::string_view text, Size size, Rule rule, Rows rows) {
    const bool is_named = std::isalpha(static_cast<unsigned char>(text.front())) != 0;
    OpeningMoves moves = is_named ? parse_moves(text, {rows, size}) : parse_offsets(text, size);
    std::ignore = position_after(size, rule, moves, rows);  // For its words on a bad point.
    Game game{Position{size, rule}, DrawRule::gomocup};
    for (const Point move : moves) {
        game.play(move);
        if (game.ending() == Ending::foul) {
            throw std::invalid_argument(move_name(move, {rows, size}) + " is a foul");
        }
        if (game.is_over()) {
            throw std::invalid_argument("the game is over after this opening");
        }
    }
    return moves;
}

}  // namespace

std::vector<OpeningMoves> parse_openings(const std::vector<TextLine>& lines, Size size, Rule rule,
                                         Rows rows) {
    std::vector<OpeningMoves> openings;
    for (const TextLine& line : lines) {
        std::string text = without_comment(line.text);
        // Spreadsheets add quotes, semicolons and rows of empty cells.
        std::ranges::replace_if(
            text, [](char c) { return c == '"' || c == ';'; }, ' ');
        text.erase(0, text.find_first_not_of(", \t"));
        try {
            if (!text.empty()) {
                openings.push_back(parse_opening(text, size, rule, rows));
            }
        } catch (const std::invalid_argument& error) {
            throw error_at(line, error.what());
        }
    }
    if (openings.empty()) {
        throw std::invalid_argument("it holds no opening");
    }
    return openings;
}

std::vector<OpeningMoves> read_openings(const std::filesystem::path& path, Size size, Rule rule,
                                        Rows rows) {
    return parse_text_file(
        path, [=](const auto& lines) { return parse_openings(lines, size, rule, rows); });
}

std::string opening_text(std::span<const Point> moves, Size size, OpeningFormat format, Rows rows) {
    if (format == OpeningFormat::moves) {
        return move_names(moves, "", {rows, size});
    }
    const Point centre = centre_of(size);
    std::string text;
    for (const Point move : moves) {
        text +=
            fmt::format("{}{},{}", text.empty() ? "" : ", ", move.x - centre.x, move.y - centre.y);
    }
    return text;
}

}  // namespace zeno::protocol
