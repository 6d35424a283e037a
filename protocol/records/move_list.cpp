// Lists of moves as people paste them. Every word must be a move, the right move number or a
// closing result, so that nothing is dropped or taken for a move by mistake.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "protocol/records/formats.hpp"
#include "protocol/records/record_builder.hpp"
#include "protocol/text/fields.hpp"

namespace zeno::protocol {
namespace {

constexpr std::string_view list_separators = " \t\r\n,;\"_-|!?";
constexpr std::size_t longest_list_word = 4 * max_line_plies;

/// The result, as SGF's `RE` has it, that the whole of this lower-case text gives.
std::optional<std::string_view> result_in(std::string_view text) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 21> results{
        {{"1-0", "B+"},    {"1:0", "B+"}, {"b+", "B+"}, {"b+r", "B+R"}, {"black wins", "B+"},
         {"0-1", "W+"},    {"0:1", "W+"}, {"w+", "W+"}, {"w+r", "W+R"}, {"white wins", "W+"},
         {"1/2-1/2", "0"}, {"1/2", "0"},  {"½-½", "0"}, {"½:½", "0"},   {"0.5-0.5", "0"},
         {"0.5:0.5", "0"}, {"draw", "0"}, {"*", ""},    {"resign", ""}, {"resigns", ""},
         {"resigned", ""}}};
    if (constexpr std::size_t longest_result = 16; text.size() > longest_result) {
        return std::nullopt;
    }
    text = text.substr(0, text.find_last_not_of(" \t\r\n,;\".)") + 1);
    text.remove_prefix(text.starts_with('(') ? 1 : 0);
    const auto found = std::ranges::find_if(results, [&](auto pair) { return pair.first == text; });
    return found == results.end() ? std::nullopt : std::optional{found->second};
}

/// Reads the lines of one list of named moves.
class PastedMoves {
public:
    explicit PastedMoves(Notation notation) : notation_(notation) {}

    /// Returns the moves of this line.
    std::vector<Point> read(std::string_view line) {
        const std::string lower =
            lowered(line.substr(0, line.find_last_not_of(list_separators) + 1));
        if (lower.find(" -- ") != std::string::npos) {
            throw std::invalid_argument(
                "\"--\" may be a pass or a swap: write \"pass\" or nothing");
        }
        std::vector<Point> moves;
        for (std::string_view rest = lower;
             rest.find_first_not_of(list_separators) != std::string_view::npos;) {
            rest.remove_prefix(rest.find_first_not_of(list_separators));
            if (result_) {
                throw std::invalid_argument(excerpt(rest) + " comes after the result");
            }
            if (result_ = result_in(rest); result_) {
                break;
            }
            if (is_digit(rest.front())) {
                take_number(rest);
                continue;
            }
            const std::string_view word = rest.substr(0, rest.find_first_of(list_separators));
            rest.remove_prefix(word.size());
            if (moves.size() > max_line_plies || word.size() > longest_list_word) {
                throw std::invalid_argument(
                    fmt::format("it is over the limit of {} moves", max_line_plies));
            }
            // A full stop may end the list.
            const bool ends_sentence = rest.empty() && word.size() > 1 && word.ends_with('.');
            for (const Point move : parse_moves_and_passes(
                     word.substr(0, word.size() - (ends_sentence ? 1 : 0)), notation_)) {
                moves.push_back(move);
                ++plies_;
            }
        }
        return moves;
    }

    [[nodiscard]] std::string_view result() const { return result_.value_or(""); }

private:
    /// A list numbers either each move or each pair, and a wrong number shows a lost move.
    void take_number(std::string_view& rest) {
        const std::string_view start = rest;
        const std::string_view digits = rest.substr(0, rest.find_first_not_of("0123456789"));
        rest.remove_prefix(digits.size());
        const std::string_view mark = rest.substr(0, rest.find_first_not_of(".):"));
        rest.remove_prefix(mark.size());
        const std::size_t next = rest.find_first_not_of(list_separators);
        if (next == std::string_view::npos
                ? mark.empty()
                : !is_letter(rest[next]) && !result_in(rest.substr(next))) {
            throw std::invalid_argument("expected a move like h8 at " + excerpt(start));
        }
        const std::optional<int> number = whole_number(digits);
        numbers_moves_ = numbers_moves_ && number == plies_ + 1;
        numbers_pairs_ = numbers_pairs_ && number == plies_ / 2 + 1 &&
                         (plies_ % 2 == 0 || mark.starts_with(".."));
        if (!numbers_moves_ && !numbers_pairs_) {
            throw std::invalid_argument(fmt::format(
                "the move number {} does not fit the {} moves before it", excerpt(digits), plies_));
        }
    }

    Notation notation_;
    int plies_ = 0;
    bool numbers_moves_ = true;
    bool numbers_pairs_ = true;
    std::optional<std::string_view> result_;
};

/// A heading has words, and nothing that is or was meant to be a move.
bool is_heading(const TextLine& line) {
    const std::string text = lowered(line.text);
    constexpr int word_letters = 3;
    return !has_move_name(text) && text.find("pass") == std::string::npos &&
           !text.starts_with('#') &&
           std::search_n(text.begin(), text.end(), word_letters, true,
                         [](char c, bool) { return is_letter(c); }) != text.end();
}

/// `7,7` or `1. 7,7`, counting from 0 at the top left.
void take_numeric_moves(TextLines lines, RecordBuilder& builder) {
    bool first_has_comma = false;
    for (const TextLine& line : lines) {
        const std::size_t plies = builder.place().plies;
        std::string_view text = line.text;
        const auto [number, rest] = split_word(text);
        if (rest.find(',') != std::string_view::npos &&
            whole_number(number.substr(0, number.find_last_not_of(".):") + 1)) ==
                static_cast<int>(plies + 1)) {
            text = rest;
        }
        const std::vector<int> numbers = integers_in(text);
        const bool has_comma = text.find_first_of(",;") != std::string_view::npos;
        first_has_comma = plies == 0 ? has_comma : first_has_comma;
        if (numbers.size() != 2 || has_comma != first_has_comma) {
            throw error_at(line, "expected a move like 7,7 but found " + excerpt(line.text));
        }
        at_line(line, [&] {
            builder.add_stone({numbers[0], numbers[1]},
                              fmt::format("{},{}", numbers[0], numbers[1]));
        });
    }
}

std::vector<TextLine> without_comments(TextLines lines) {
    std::vector<TextLine> kept;
    for (const TextLine& line : lines) {
        if (const std::string text{trimmed(without_comment(line.text))}; !text.empty()) {
            kept.push_back({line.number, text});
        }
    }
    return kept;
}

/// The moves of a line that is a whole list, or else none.
std::vector<Point> moves_of_whole_list(const TextLine& line) try {
    return parse_pasted_moves(line.text, {});
} catch (const std::invalid_argument&) {
    return {};
}

bool is_run_together(const TextLine& line) {
    return std::ranges::all_of(line.text, [](char c) { return is_letter(c) || is_digit(c); });
}

bool repeats_a_point(TextLines lines) {
    std::set<std::pair<int, int>> seen;
    return std::ranges::any_of(lines, [&](const TextLine& line) {
        return std::ranges::any_of(moves_of_whole_list(line), [&](Point move) {
            return move != pass_move && !seen.emplace(move.x, move.y).second;
        });
    });
}

/// Whether all lines but the last are as long as the first, give or take a move's name.
bool looks_wrapped(TextLines lines) {
    constexpr std::size_t slack = 4;
    const std::size_t width = lines.front().text.size();
    return std::ranges::all_of(lines, [&](const TextLine& line) {
        return line.text.size() <= width + slack &&
               (line.text.size() + slack >= width || &line == &lines.back());
    });
}

}  // namespace

bool has_move_name(std::string_view text) {
    return std::ranges::adjacent_find(text, [](char a, char b) {
               return (a & 0x80) == 0 && is_letter(a) && is_digit(b);
           }) != text.end();
}

std::vector<Point> parse_pasted_moves(std::string_view text, Notation notation) {
    if (const TextLine line{1, std::string{trimmed(text)}}; has_playok_swap(line)) {
        return parse_playok_game({&line, 1}, notation.size, notation.rows).moves;
    }
    return PastedMoves{notation}.read(text);
}

bool has_a_game_a_line(TextLines lines, const ReadOptions& options) {
    constexpr std::size_t least_moves = 3;
    const std::vector<TextLine> kept = without_comments(lines);
    if (kept.size() < 2) {
        return false;
    }
    const std::vector<Point> first = moves_of_whole_list(kept[0]);
    const std::vector<Point> second = moves_of_whole_list(kept[1]);
    if (std::min(first.size(), second.size()) < least_moves) {
        return false;
    }
    if (first.front() == second.front() && first.front() != pass_move) {
        return true;
    }
    if (!is_run_together(kept[0]) || !is_run_together(kept[1])) {
        return kept[0].text.starts_with('1') && kept[1].text.starts_with('1');
    }
    if (repeats_a_point(kept) || options.game > 1) {
        return true;
    }
    if (!looks_wrapped(kept) && !options.game) {
        throw error_at(kept[1],
                       "it may go on with the game above or be another: join the lines, or pick "
                       "one with --game");
    }
    return !looks_wrapped(kept);
}

GameRecord parse_move_list(TextLines lines, const ReadOptions& options) {
    const std::vector<TextLine> kept = without_comments(lines);
    if (!kept.empty() && has_playok_swap(kept.front())) {
        return parse_playok_game(kept, options.size, options.rows);
    }
    RecordBuilder builder{options.size.value_or(Size{})};
    PastedMoves list{{options.rows, builder.record().size}};
    TextLines rest = kept;
    if (std::ranges::any_of(kept, has_move_name, &TextLine::text) ||
        std::ranges::none_of(kept, [](const TextLine& line) {
            return !integers_in(line.text).empty() || line.text.find(',') != std::string::npos;
        })) {
        while (rest.size() > 1 && is_heading(rest.front())) {
            rest = rest.subspan(1);
        }
    } else {
        // A title names no columns. Any other heading might put them in another order.
        if (rest.back().text.find(',') != std::string::npos) {
            while (rest.size() > 1 && is_heading(rest.front()) &&
                   rest.front().text.find_first_of(",;\t") == std::string::npos) {
                rest = rest.subspan(1);
            }
        }
        const std::string first = lowered(rest.front().text);
        rest = rest.subspan(first == "x,y" || first == "x;y" || first == "x\ty" ? 1 : 0);
        const std::size_t closing = !rest.empty() && result_in(lowered(rest.back().text)) ? 1 : 0;
        take_numeric_moves(rest.first(rest.size() - closing), builder);
        rest = rest.last(closing);
    }
    for (const TextLine& line : rest) {
        at_line(line, [&] {
            for (const Point move : list.read(line.text)) {
                builder.add_named(move, options.rows);
            }
        });
    }
    if (!list.result().empty()) {
        builder.record().tags["RE"] = list.result();
    }
    return builder.finish();
}

}  // namespace zeno::protocol
