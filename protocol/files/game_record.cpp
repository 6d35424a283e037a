#include "protocol/files/game_record.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <span>

#include "protocol/text/fields.hpp"
#include "protocol/text/notation.hpp"

namespace zeno::protocol {
namespace {

struct PsqHeader {
    Size size;
    bool second_seat_began = false;
};

bool is_psq_move(std::string_view text) {
    const std::size_t count = integers_in(text).size();
    return count == 2 || count == 3;
}

bool starts_like_move(std::string_view text) {
    const std::size_t comma = text.find(',');
    return comma != std::string_view::npos && whole_number(text.substr(0, comma));
}

/// A name follows the moves with nothing to mark it, so it must not read as a number or a move.
std::string psq_name(std::string_view name) {
    std::string text = printable(name);
    // The reader sees it trimmed, and with plain spaces and dashes.
    const bool misleads = std::ranges::any_of(text_lines(text), [](const TextLine& line) {
        return !integers_in(line.text).empty() || starts_like_move(line.text);
    });
    return misleads ? fmt::format("({})", text) : text;
}

PsqHeader parse_psq_header(const TextLine& line) {
    const std::string_view text = line.text;
    const std::size_t digits = text.find_first_of("0123456789");
    if (digits == 0 || text.find_first_of("xX", digits) == std::string_view::npos) {
        throw error_at(line, "expected a header like \"Piskvorky 15x15, 11:11, 0\"");
    }
    try {
        return {parse_size(text.substr(digits, text.find_first_of(",; \t", digits) - digits)),
                integers_in(text.substr(text.find_last_of(",; \t") + 1)) == std::vector{1}};
    } catch (const std::invalid_argument& error) {
        throw error_at(line, error.what());
    }
}

void add_psq_move(GameRecord& record, const TextLine& line) {
    const std::vector<int> numbers = integers_in(line.text);
    const Point move{std::max(numbers[0], 0) - 1, std::max(numbers[1], 0) - 1};
    add_checked_move(record, line, move, fmt::format("{},{}", numbers[0], numbers[1]),
                     numbers.size() > 2 ? numbers[2] : 0);
}

/// The trailer has no line of three numbers, and its first line does not start like a move.
/// Otherwise that line is a damaged move.
void check_psq_trailer(std::span<const TextLine> trailer) {
    for (const TextLine& line : trailer) {
        if (integers_in(line.text).size() == 3 ||
            (&line == trailer.data() && starts_like_move(line.text))) {
            throw error_at(trailer.front(), fmt::format("expected a move like 8,8,0 but found {}",
                                                        excerpt(trailer.front().text)));
        }
    }
}

}  // namespace

void MoveLine::add_line(std::span<const Point> line, std::string comment) {
    const auto shared =
        static_cast<std::size_t>(std::ranges::mismatch(moves, line).in2 - line.begin());
    if (shared == moves.size() || shared == line.size()) {
        moves.insert(moves.end(), line.begin() + static_cast<std::ptrdiff_t>(shared), line.end());
        if (!comment.empty() && !line.empty()) {
            comments[line.size() - 1] = std::move(comment);
        }
        return;
    }
    const auto siblings = std::ranges::equal_range(variations, shared, {}, &MoveLine::branch);
    auto variation = std::ranges::find(siblings, line[shared],
                                       [](const MoveLine& other) { return other.moves.front(); });
    if (variation == siblings.end()) {
        variation = variations.emplace(variation);
        variation->branch = shared;
    }
    variation->add_line(line.subspan(shared), std::move(comment));
}

void GameRecord::truncate(std::size_t plies) {
    moves.resize(std::min(plies, moves.size()));
    times.resize(std::min(plies, times.size()));
    comments.erase(comments.lower_bound(plies), comments.end());
    std::erase_if(variations, [=](const MoveLine& line) { return line.branch >= plies; });
}

Position position_at(const GameRecord& record, std::size_t plies) {
    Position position{record.size, record.rule.value_or(Rule::freestyle)};
    for (const Point point : record.black_stones) {
        position.set(point, Stone::black);
    }
    for (const Point point : record.white_stones) {
        position.set(point, Stone::white);
    }
    for (std::size_t ply = 0; ply < plies; ++ply) {
        if (record.moves[ply] != pass_move) {
            position.set(record.moves[ply], stone_of(record.side_of(ply)));
        }
    }
    position.set_side_to_move(record.side_of(plies));
    return position;
}

PlayedRecord play_out(const GameRecord& record) {
    PlayedRecord played{Game{position_at(record, 0)}};
    for (; played.plies < record.moves.size() && !played.game.is_over(); ++played.plies) {
        const Point move = record.moves[played.plies];
        move == pass_move ? played.game.pass() : played.game.play(move);
    }
    return played;
}

void require_free_points(const GameRecord& record, Rows rows) {
    const Size size = record.size;
    std::vector<bool> is_taken(size.area());
    const auto take = [&](Point point, std::size_t number) {
        if (size.contains(point) && !is_taken[size.index_of(point)]) {
            is_taken[size.index_of(point)] = true;
            return;
        }
        throw std::invalid_argument(fmt::format(
            "{} ({}) is {}", number > 0 ? fmt::format("move {}", number) : "a set-up stone",
            move_name(point, {rows, size}),
            size.contains(point) ? "on an occupied point"
                                 : fmt::format("off the {}x{} board", size.width, size.height)));
    };
    for (const auto* stones : {&record.black_stones, &record.white_stones}) {
        std::ranges::for_each(*stones, [&](Point point) { take(point, 0); });
    }
    for (std::size_t ply = 0; ply < record.moves.size(); ++ply) {
        if (record.moves[ply] != pass_move) {
            take(record.moves[ply], ply + 1);
        }
    }
}

std::string rule_note(const GameRecord& record) {
    return record.rule ? fmt::format("{}, by {}", rule_name(*record.rule), record.rule_source)
                       : "freestyle, as the record names no rule and --rule is not given";
}

void add_checked_move(GameRecord& record, const TextLine& line, Point move, std::string_view name,
                      int milliseconds) {
    if (!record.size.contains(move)) {
        throw error_at(line, fmt::format("{} is off the {}x{} board", name, record.size.width,
                                         record.size.height));
    }
    if (std::ranges::count(record.moves, move) > 0) {
        throw error_at(line, fmt::format("{} is occupied", name));
    }
    record.add(move, std::chrono::milliseconds{milliseconds});
}

std::string psq_text(const GameRecord& record) {
    std::string text =
        fmt::format("Piskvorky {}x{}, 11:11, 0\n", record.size.width, record.size.height);
    for (std::size_t i = 0; i < record.moves.size(); ++i) {
        fmt::format_to(std::back_inserter(text), "{},{},{}\n", record.moves[i].x + 1,
                       record.moves[i].y + 1, record.times.at(i).count());
    }
    if (!record.black.empty() && !record.white.empty()) {
        text += psq_name(record.black) + '\n' + psq_name(record.white) + '\n';
    }
    return text + "-1\n";
}

GameRecord parse_psq(const std::vector<TextLine>& lines) {
    if (lines.empty()) {
        throw std::invalid_argument("it is empty");
    }
    const PsqHeader header = parse_psq_header(lines.front());
    GameRecord record;
    record.size = header.size;
    std::span rest = std::span{lines}.subspan(1);
    for (; !rest.empty() && is_psq_move(rest.front().text); rest = rest.subspan(1)) {
        add_psq_move(record, rest.front());
    }
    check_psq_trailer(rest);
    if (rest.size() >= 2 && integers_in(rest.front().text).empty()) {
        record.black = printable(rest[header.second_seat_began ? 1 : 0].text);
        record.white = printable(rest[header.second_seat_began ? 0 : 1].text);
    }
    return record;
}

GameRecord read_psq(const std::filesystem::path& path) {
    return parse_text_file(path, parse_psq);
}

}  // namespace zeno::protocol
