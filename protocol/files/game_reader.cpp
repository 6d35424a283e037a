#include "protocol/files/game_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "protocol/text/fields.hpp"
#include "protocol/text/notation.hpp"

namespace zeno::protocol {
namespace {

constexpr Size rec_board{20, 20};
constexpr std::size_t rec_name_lines = 2;

/// Returns whether the line is `x,y` or `x,y,ms`.
bool add_numeric_move(GameRecord& record, const TextLine& line) {
    const std::vector<int> numbers = integers_in(line.text);
    if (numbers.size() != 2 && numbers.size() != 3) {
        return false;
    }
    add_checked_move(record, line, {numbers[0], numbers[1]},
                     fmt::format("{},{}", numbers[0], numbers[1]),
                     numbers.size() == 3 ? numbers[2] : 0);
    return true;
}

GameRecord parse_rec(std::span<const TextLine> lines, Size size) {
    GameRecord record;
    record.size = size;
    // An empty name is a blank line, and those are gone by now.
    std::size_t names = 0;
    for (; names < std::min(rec_name_lines, lines.size()) &&
           integers_in(lines[names].text).size() < 2;
         ++names) {
        (names == 0 ? record.black : record.white) = printable(lines[names].text);
    }
    for (const TextLine& line : lines.subspan(names)) {
        const bool is_closing_code = &line == &lines.back() && integers_in(line.text).size() == 1;
        if (!is_closing_code && !add_numeric_move(record, line)) {
            throw error_at(line, "expected a move like 9,9,0 but found " + excerpt(line.text));
        }
    }
    return record;
}

/// The moves of a line such as `12. h8 i9`.
std::vector<Point> moves_without_numbers(std::string text, Notation notation) {
    std::ranges::replace_if(
        text, [](char c) { return c == ';' || c == '"'; }, ' ');
    std::string moves;
    for (std::string_view rest = text; !rest.empty();) {
        const auto [word, others] = split_word(rest);
        const std::size_t stop = word.find_first_not_of("0123456789");
        const bool is_numbered =
            stop > 0 && stop != std::string_view::npos && (word[stop] == '.' || word[stop] == ')');
        moves.append(is_numbered ? word.substr(stop + 1) : word).append(" ");
        rest = others;
    }
    return parse_moves(trimmed(moves), notation);
}

GameRecord parse_move_list(std::span<const TextLine> lines, Size size, Rows rows) {
    GameRecord record;
    record.size = size;
    for (TextLine line : lines) {
        line.text = line.text.substr(0, line.text.find('#'));
        if (add_numeric_move(record, line)) {
            continue;
        }
        std::vector<Point> moves;
        try {
            moves = moves_without_numbers(line.text, {rows, size});
        } catch (const std::invalid_argument& error) {
            throw error_at(line, error.what());
        }
        for (const Point move : moves) {
            add_checked_move(record, line, move, move_name(move, {rows, size}));
        }
    }
    return record;
}

bool looks_like_rec(std::span<const TextLine> lines) {
    return lines.size() > rec_name_lines && integers_in(lines[0].text).empty() &&
           !lines[0].text.starts_with('#') && integers_in(lines[rec_name_lines].text).size() == 3;
}

}  // namespace

void settle_rule(GameRecord& record, const ReadOptions& options) {
    if (options.rule) {
        record.rule = options.rule;
        record.rule_source = "--rule";
    }
}

GameRecord parse_game(const std::vector<TextLine>& lines, std::string_view extension,
                      const ReadOptions& options) {
    if (lines.empty()) {
        throw std::invalid_argument("it is empty");
    }
    const std::string kind = lowered(extension);
    if (kind == ".psq" || lowered(lines.front().text).find("piskvorky ") <= 1) {
        return parse_psq(lines);
    }
    if (kind == ".rec" || looks_like_rec(lines)) {
        return parse_rec(lines, options.size.value_or(rec_board));
    }
    return parse_move_list(lines, options.size.value_or(Size{}), options.rows);
}

GameRecord read_game(const std::filesystem::path& path, const ReadOptions& options) {
    return parse_text_file(path, [&](const std::vector<TextLine>& lines) {
        if (options.game > 1) {
            throw std::invalid_argument("it holds only 1 game");
        }
        GameRecord record = parse_game(lines, path_text(path.extension()), options);
        settle_rule(record, options);
        return record;
    });
}

}  // namespace zeno::protocol
