// The formats that give each move as numbers on a line: Piskvork's .psq and .rec, and Yixin-Board's
// .sav. Every line must have a place in the format, so that a damaged move never passes for a name.

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "protocol/records/formats.hpp"
#include "protocol/records/game_writer.hpp"
#include "protocol/records/record_builder.hpp"
#include "protocol/text/fields.hpp"

namespace zeno::protocol {
namespace {

constexpr Size rec_board{20, 20};

bool is_timed_move(const TextLine& line) {
    const std::size_t count = integers_in(line.text).size();
    return count == 2 || count == 3;
}

bool is_one_number(const TextLine& line) {
    return integers_in(line.text).size() == 1;
}

std::invalid_argument not_a_move(const TextLine& line, std::string_view example = "8,8,0") {
    return error_at(
        line, fmt::format("expected a move like {} but found {}", example, excerpt(line.text)));
}

/// Whether a would-be name is rather a move, whole or mistyped.
bool resembles_move(std::string_view text) {
    const std::size_t comma = text.find(',');
    const bool has_digit = std::ranges::any_of(text, is_digit);
    return integers_in(text).size() > 1 ||
           (comma != std::string_view::npos && !text.starts_with('(') &&
            (whole_number(text.substr(0, comma)) ||
             (has_digit && std::ranges::count_if(text, is_letter) < 2)));
}

/// Reads lines of `x,y` or `x,y,ms` that count from `origin`, and returns the lines after them.
TextLines take_timed_moves(TextLines lines, int origin, RecordBuilder& builder) {
    for (; !lines.empty() && is_timed_move(lines.front()); lines = lines.subspan(1)) {
        const std::vector<int> numbers = integers_in(lines.front().text);
        const Point point{std::max(numbers[0], -1) - origin, std::max(numbers[1], -1) - origin};
        at_line(lines.front(),
                [&] { builder.add_stone(point, fmt::format("{},{}", numbers[0], numbers[1])); });
        builder.record().times.emplace_back(numbers.size() == 3 ? numbers[2] : 0);
    }
    return lines;
}

/// The two lines of names between the lines numbered `before` and `after`. An empty name is a
/// blank line, which shows only as a gap in the numbers.
void take_names(TextLines names, int before, int after, GameRecord& record) {
    if (names.empty()) {
        return;
    }
    const TextLine& first = names.front();
    const int gap_before = first.number - before;
    const int gap_after = after - first.number;
    const bool is_lone_name = names.size() == 1 && gap_before != gap_after &&
                              (std::ranges::any_of(first.text, is_letter) || first.text[0] == '(');
    if (names.size() != 2 && !is_lone_name) {
        throw not_a_move(first);
    }
    if (std::ranges::any_of(names, resembles_move, &TextLine::text)) {
        throw not_a_move(first);
    }
    (is_lone_name && gap_before > gap_after ? record.white : record.black) = first.text;
    if (!is_lone_name) {
        record.white = names.back().text;
    }
}

/// Two names or none, a code, and from Gomocup's judge a line like `2,Renju`.
void take_psq_trailer(TextLines trailer, int last_move_line, GameRecord& record) {
    if (trailer.size() >= 2 && is_one_number(trailer[trailer.size() - 2])) {
        const std::string_view text = trailer.back().text;
        const std::size_t league = text.find_first_of(",;\t");
        if (league != std::string_view::npos && integers_in(text.substr(0, league)).size() == 1 &&
            std::ranges::count_if(text, is_letter) > 2) {
            record.rule = rule_called(text.substr(league + 1));
            record.rule_source = record.rule ? "the league in the file's last line" : "";
            trailer = trailer.first(trailer.size() - 1);
        }
    }
    const int end = trailer.empty() ? 0 : trailer.back().number;
    const bool has_code = !trailer.empty() && is_one_number(trailer.back());
    take_names(trailer.first(trailer.size() - (has_code ? 1 : 0)), last_move_line,
               has_code ? end : end + 1, record);
}

Size psq_size(std::string_view header) {
    const std::size_t digits = header.find_first_of("0123456789");
    if (digits == 0 || header.find_first_of("xX", digits) == std::string_view::npos) {
        throw std::invalid_argument("expected a header like \"Piskvorky 15x15, 11:11, 0\"");
    }
    return parse_size(header.substr(digits, header.find_first_of(",; \t\"", digits) - digits));
}

/// A name follows the moves with nothing to mark it, so it must not read as a number or a move.
std::string psq_name(std::string_view name, bool is_alone) {
    std::string text = printable(name);
    // The reader sees it trimmed, and with plain spaces and dashes.
    const bool misleads = std::ranges::any_of(text_lines(text), [&](const TextLine& line) {
        return !integers_in(line.text).empty() || resembles_move(line.text) ||
               line.text.starts_with('"') || line.text.ends_with(',') || line.text.ends_with(';') ||
               (is_alone && std::ranges::none_of(line.text, is_letter));
    });
    return misleads && !(text.starts_with('(') && text.ends_with(')')) ? '(' + text + ')' : text;
}

/// In Gomocup's archive of 2005, `0114AIsw02` is game 2 of a pairing, with the colours exchanged.
bool is_return_game(std::string_view stem) {
    constexpr std::size_t length = 10;
    return stem.size() == length && std::ranges::all_of(stem.substr(0, 4), is_digit) &&
           is_letter(stem[4]) && is_digit(stem[8]) && is_digit(stem[9]) && (stem[9] - '0') % 2 == 0;
}

}  // namespace

bool is_psq_header(std::string_view line) {
    const std::size_t cross = line.find_first_of("xX");
    return lowered(line.substr(0, 10)).find("piskvork") <= 1 && cross != std::string_view::npos &&
           cross > 0 && is_digit(line[cross - 1]);
}

GameRecord parse_psq(TextLines lines, const ReadOptions& options) {
    const auto first_move = std::ranges::find_if(lines, is_timed_move);
    const auto marked =
        std::ranges::find_if(lines.begin(), first_move, is_psq_header, &TextLine::text);
    const auto header = marked == first_move ? lines.begin() : marked;
    const Size size = at_line(*header, [&] { return psq_size(header->text); });

    RecordBuilder builder{options.size.value_or(size)};
    const TextLines trailer = take_timed_moves({header + 1, lines.end()}, 1, builder);
    const TextLine& last = lines[lines.size() - trailer.size() - 1];
    if (trailer.empty() && first_move != lines.end() &&
        integers_in(last.text).size() < integers_in(first_move->text).size()) {
        throw error_at(last, "the file ends within a move");
    }
    GameRecord& record = builder.record();
    take_psq_trailer(trailer, last.number, record);
    // The names are in the order of Piskvork's seats, and the header ends with the one that began.
    if (integers_in(header->text.substr(header->text.find_last_of(",; \t") + 1)) ==
        std::vector{1}) {
        std::swap(record.black, record.white);
    }
    return builder.finish();
}

std::string psq_text(const GameRecord& record) {
    std::string text =
        fmt::format("Piskvorky {}x{}, 11:11, 0\n", record.size.width, record.size.height);
    for (std::size_t i = 0; i < record.moves.size(); ++i) {
        fmt::format_to(std::back_inserter(text), "{},{},{}\n", record.moves[i].x + 1,
                       record.moves[i].y + 1,
                       i < record.times.size() ? record.times[i].count() : 0);
    }
    if (!record.black.empty() || !record.white.empty()) {
        text += psq_name(record.black, text_lines(record.white).empty()) + '\n' +
                psq_name(record.white, text_lines(record.black).empty()) + '\n';
    }
    return text + "-1\n";
}

bool looks_like_rec(TextLines lines) {
    const auto is_name = [](const TextLine& line) {
        return std::ranges::any_of(line.text, is_letter) &&
               line.text.find_first_of("#,;\t") == std::string::npos;
    };
    if (lines.size() < 3 || !is_name(lines[0]) || !is_name(lines[1])) {
        return false;
    }
    // Rows that begin with 1 and 2 are rather numbered.
    const std::vector<int> first = integers_in(lines[2].text);
    const bool is_numbered =
        lines.size() > 3 && lines[2].text.starts_with('1') && lines[3].text.starts_with('2');
    return first.size() == 3 && !(first[0] == 1 && is_numbered);
}

GameRecord parse_rec(TextLines lines, std::string_view stem, const ReadOptions& options) {
    RecordBuilder builder{options.size.value_or(rec_board)};
    const auto first_move = std::ranges::find_if(lines, is_timed_move);
    const bool has_code = is_one_number(lines.back());
    const auto names_end = std::min(first_move, lines.end() - (has_code ? 1 : 0));
    const TextLines names{lines.begin(), names_end};
    if (names.size() > 2) {
        throw not_a_move(names[2]);
    }
    GameRecord& record = builder.record();
    take_names(names, 0, names_end == lines.end() ? lines.back().number + 2 : names_end->number,
               record);
    const TextLines rest = take_timed_moves({names_end, lines.end()}, 0, builder);
    if (rest.size() > (has_code ? 1 : 0)) {
        throw not_a_move(rest.front());
    }
    if (is_return_game(stem)) {
        std::swap(record.black, record.white);
    }
    return builder.finish();
}

GameRecord parse_sav(TextLines lines, const ReadOptions& options) {
    constexpr std::size_t header_lines = 3;
    std::vector<int> header;
    for (std::size_t i = 0; i < header_lines; ++i) {
        const TextLine& line = lines[std::min(i, lines.size() - 1)];
        if (i >= lines.size() || !is_one_number(line)) {
            throw error_at(line,
                           "expected the height, the width and the number of moves, a line each");
        }
        header.push_back(integers_in(line.text).front());
    }
    RecordBuilder builder{options.size ? *options.size : at_line(lines.front(), [&] {
        return parse_size(fmt::format("{}x{}", header[1], header[0]));
    })};
    for (const TextLine& line : lines.subspan(header_lines)) {
        const std::vector<int> numbers = integers_in(line.text);
        if (numbers.size() != 2) {
            throw not_a_move(line, "7 7");
        }
        at_line(line, [&] { builder.add_stone({numbers[1], numbers[0]}, excerpt(line.text)); });
    }
    if (std::ssize(builder.record().moves) != header[2]) {
        throw error_at(lines[2], fmt::format("it announces {} moves, but {} follow", header[2],
                                             builder.record().moves.size()));
    }
    return builder.finish();
}

}  // namespace zeno::protocol
