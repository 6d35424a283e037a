#include "protocol/text/notation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <stdexcept>
#include <utility>

#include "protocol/text/fields.hpp"

namespace zeno::protocol {
namespace {

constexpr int letter_count = 26;
constexpr std::string_view pass_name = "pass";
constexpr std::string_view move_separators = " \t\r\n,";
constexpr std::array<std::pair<Rule, std::string_view>, 5> rule_names{{
    {Rule::freestyle, "freestyle"},
    {Rule::standard, "standard"},
    {Rule::renju, "renju"},
    {Rule::caro_overline, "caro-overline"},
    {Rule::caro, "caro"},
}};

/// Cuts the leading characters from `first` to `last` off the text.
std::string_view take_run(std::string_view& text, char first, char last) {
    const auto end = std::ranges::find_if(text, [=](char c) { return c < first || c > last; });
    const std::string_view run = text.substr(0, end - text.begin());
    text.remove_prefix(run.size());
    return run;
}

Point take_move(std::string_view& text, Notation notation) {
    const std::string_view start = text;
    const std::string_view letters = take_run(text, 'a', 'z');
    const std::optional<int> row = whole_number(take_run(text, '0', '9'));
    if (letters.empty() || letters.size() > 2 || !row || *row < 1) {
        throw std::invalid_argument(fmt::format("expected a move like h8 at {}", excerpt(start)));
    }
    const int high = letters.size() == 2 ? letters.front() - 'a' + 1 : 0;
    return {high * letter_count + letters.back() - 'a', notation.y_of(*row)};
}

std::vector<Point> take_moves(std::string_view text, Notation notation, bool takes_passes) {
    const std::string lower = lowered(text);
    std::string_view rest = lower;
    std::vector<Point> moves;
    while (rest.find_first_not_of(move_separators) != std::string_view::npos) {
        rest.remove_prefix(rest.find_first_not_of(move_separators));
        const bool is_pass = takes_passes && rest.starts_with(pass_name);
        rest.remove_prefix(is_pass ? pass_name.size() : 0);
        moves.push_back(is_pass ? pass_move : take_move(rest, notation));
    }
    return moves;
}

}  // namespace

Rows parse_rows(std::string_view text) {
    for (const Rows rows : {Rows::top, Rows::bottom}) {
        if (lowered(text) == rows_name(rows)) {
            return rows;
        }
    }
    throw std::invalid_argument("--rows must be top or bottom, not " + excerpt(text));
}

std::string_view rows_name(Rows rows) {
    return rows == Rows::top ? "top" : "bottom";
}

std::string column_name(int x) {
    std::string name;
    if (x >= letter_count) {
        name += static_cast<char>('a' + x / letter_count - 1);
    }
    return name + static_cast<char>('a' + x % letter_count);
}

std::string move_name(Point point, Notation notation) {
    return point == pass_move ? std::string{pass_name}
                              : column_name(point.x) + std::to_string(notation.row_of(point.y));
}

std::string move_names(std::span<const Point> moves, std::string_view separator,
                       Notation notation) {
    std::string text;
    for (const Point move : moves) {
        text += text.empty() ? std::string_view{} : separator;
        text += move_name(move, notation);
    }
    return text;
}

std::vector<Point> parse_moves(std::string_view text, Notation notation) {
    return take_moves(text, notation, false);
}

std::vector<Point> parse_moves_and_passes(std::string_view text, Notation notation) {
    return take_moves(text, notation, true);
}

Position position_after(Size size, Rule rule, std::span<const Point> moves, Rows rows) {
    const Notation notation{rows, size};
    Position position{size, rule};
    for (const Point move : moves) {
        const int number = position.stone_count() + 1;
        if (!size.contains(move)) {
            const bool has_name =
                move.x >= 0 && notation.row_of(move.y) > 0 && move.x < letter_count * letter_count;
            throw std::invalid_argument(fmt::format(
                "move {}{} is off the {}x{} board", number,
                has_name ? " (" + move_name(move, notation) + ")" : "", size.width, size.height));
        }
        if (!position.is_free(move)) {
            throw std::invalid_argument(fmt::format("move {} ({}) is on an occupied point", number,
                                                    move_name(move, notation)));
        }
        position.play(move);
    }
    return position;
}

Rule parse_rule(std::string_view text) {
    for (const auto& [rule, name] : rule_names) {
        if (lowered(text) == name || whole_number(text) == static_cast<int>(rule)) {
            return rule;
        }
    }
    throw std::invalid_argument(
        fmt::format("unknown rule {}: use freestyle (0), standard (1), renju (4), "
                    "caro-overline (8) or caro (9)",
                    excerpt(text)));
}

std::string_view rule_name(Rule rule) {
    return std::ranges::find(rule_names, rule, &std::pair<Rule, std::string_view>::first)->second;
}

Size parse_size(std::string_view text) {
    const std::size_t cross = text.find_first_of("xX");
    const std::optional<int> width = whole_number(text.substr(0, cross));
    const std::optional<int> height =
        cross == std::string_view::npos ? width : whole_number(text.substr(cross + 1));
    if (!width || !height || !Size{*width, *height}.is_supported()) {
        throw std::invalid_argument(
            fmt::format("bad board size {}: use N or WxH, with each side from {} to {}",
                        excerpt(text), Size::min_side, Size::max_side));
    }
    return {*width, *height};
}

std::string game_name(Size size, Rule rule) {
    return fmt::format("{} on {}x{}", rule_name(rule), size.width, size.height);
}

}  // namespace zeno::protocol
