#include "protocol/records/game_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "protocol/records/formats.hpp"
#include "protocol/text/fields.hpp"

namespace zeno::protocol {
namespace {

enum class Format : std::uint8_t {
    psq,
    rec,
    sav,
    list,
    game_a_line,
    renlib,
    pos,
    sgf,
    playok,
    rif
};

/// How much of a file tells its format.
constexpr std::size_t head_bytes = 16'384;
constexpr std::size_t most_title_lines = 20;

/// The format that begins with a line like this one.
std::optional<Format> format_marked_by(std::string_view line) {
    if (is_psq_header(line)) {
        return Format::psq;
    }
    if (line == "(" || (line.starts_with('(') && trimmed(line.substr(1)).starts_with(';'))) {
        return Format::sgf;
    }
    if (line.starts_with('[') && line.ends_with("\"]")) {
        return Format::playok;
    }
    constexpr std::array xml_starts{"<?xml", "<!", "<database", "<game"};
    if (std::ranges::any_of(xml_starts,
                            [&](const char* start) { return line.starts_with(start); })) {
        return Format::rif;
    }
    return std::nullopt;
}

/// The content comes first, since `save game.sgf` of release 0.1.0 wrote Piskvork's format.
Format format_of(std::string_view bytes, std::string_view extension, const ReadOptions& options) {
    if (bytes.starts_with(renlib_magic)) {
        return Format::renlib;
    }
    // A string like h8i9 is called a pos too.
    if (looks_like_pos(bytes) &&
        (extension == ".pos" || (extension.empty() && !(is_utf8(bytes) && has_move_name(bytes))))) {
        return Format::pos;
    }
    const std::vector<TextLine> head = text_lines(bytes.substr(0, head_bytes), options.encoding);
    for (const TextLine& line : std::span{head}.first(std::min(head.size(), most_title_lines))) {
        if (const std::optional<Format> format = format_marked_by(line.text)) {
            return *format;
        }
    }
    if (head.empty() && bytes.size() <= head_bytes) {
        throw std::invalid_argument("it is empty");
    }
    constexpr std::array<std::pair<std::string_view, Format>, 8> by_extension{
        {{".psq", Format::psq},
         {".rec", Format::rec},
         {".sav", Format::sav},
         {".lib", Format::renlib},
         {".sgf", Format::sgf},
         {".rif", Format::rif},
         {".xml", Format::rif},
         {".pgn", Format::playok}}};
    for (const auto& [name, format] : by_extension) {
        if (extension == name) {
            return format;
        }
    }
    if (extension == ".pos" && !std::ranges::any_of(head, has_move_name, &TextLine::text)) {
        return Format::pos;
    }
    if (head.size() >= 3 && std::ranges::all_of(std::span{head}.first(3), [](const TextLine& line) {
            return integers_in(line.text).size() == 1;
        })) {
        return Format::sav;
    }
    if (looks_like_rec(head)) {
        return Format::rec;
    }
    return has_a_game_a_line(head, options) ? Format::game_a_line : Format::list;
}

std::vector<TextLine> lines_of_single_game(std::string_view bytes, const ReadOptions& options) {
    if (bytes.size() > max_single_game_bytes) {
        throw std::invalid_argument(
            fmt::format("it is no database, and over the limit of {} bytes for a single game",
                        max_single_game_bytes));
    }
    std::vector<TextLine> lines = text_lines(bytes, options.encoding);
    // A spreadsheet pads short rows with empty cells, and may put a whole row in quotes.
    for (TextLine& line : lines) {
        std::string& text = line.text;
        text.erase(text.find_last_not_of(",; \t") + 1);
        if (text.size() >= 2 && text.front() == '"' && text.find('"', 1) == text.size() - 1) {
            text = std::string{trimmed(text.substr(1, text.size() - 2))};
        }
    }
    // Chats and forums put a pasted game between lines of backticks.
    std::erase_if(lines, [](const TextLine& line) {
        return line.text.empty() || line.text.starts_with("```");
    });
    if (lines.empty()) {
        throw std::invalid_argument("it is empty");
    }
    return lines;
}

void parse_game_a_line(std::string_view utf8, const ReadOptions& options,
                       const GameVisitor& visit) {
    LineScanner scanner{utf8};
    while (const std::optional<TextLine> line = scanner.next()) {
        if (!without_comment(line->text).empty()) {
            visit(game_or_fault([&] { return parse_move_list({&*line, 1}, options); }));
        }
    }
}

/// The encoding in `<?xml version="1.0" encoding="windows-1251"?>`.
std::string xml_encoding(std::string_view bytes) {
    const std::string_view declaration = bytes.substr(0, std::min(bytes.find("?>"), head_bytes));
    const std::size_t start = declaration.find_first_of("\"'", declaration.find("encoding"));
    if (!bytes.starts_with("<?xml") || start == std::string_view::npos) {
        return {};
    }
    const std::string name = lowered(
        declaration.substr(start + 1, declaration.find(bytes[start], start + 1) - start - 1));
    return name.starts_with("utf") ? "" : name;
}

void parse_any_format(std::string_view bytes, std::string_view file_name, ReadOptions options,
                      const GameVisitor& visit) {
    const std::size_t dot = std::min(file_name.rfind('.'), file_name.size());
    const auto lines = [&] { return lines_of_single_game(bytes, options); };
    const auto visit_one = [&](GameRecord record) { visit({std::move(record), {}}); };
    switch (format_of(bytes, lowered(file_name.substr(dot)), options)) {
        case Format::psq:
            return visit_one(parse_psq(lines(), options));
        case Format::rec:
            return visit_one(parse_rec(lines(), file_name.substr(0, dot), options));
        case Format::sav:
            return visit_one(parse_sav(lines(), options));
        case Format::list:
            return visit_one(parse_move_list(lines(), options));
        case Format::renlib:
            return visit_one(parse_renlib(bytes, options));
        case Format::pos:
            return visit_one(parse_pos(bytes, options));
        case Format::game_a_line:
            return parse_game_a_line(to_utf8(bytes, options.encoding), options, visit);
        case Format::playok:
            return parse_playok(to_utf8(bytes, options.encoding), options, visit);
        case Format::rif:
            return parse_rif(
                to_utf8(bytes, options.encoding.empty() ? xml_encoding(bytes) : options.encoding),
                options, visit);
        case Format::sgf:
            if (has_byte_order_mark(bytes) || lowered(options.encoding).starts_with("utf")) {
                const std::string text = to_utf8(bytes, std::exchange(options.encoding, "utf-8"));
                return parse_sgf(text, options, visit);
            }
            return parse_sgf(bytes, options, visit);
    }
}

}  // namespace

std::optional<Rule> rule_called(std::string_view name) {
    // The first that fits counts: "Free Renju" and "Renju Swap" are renju.
    constexpr std::array<std::pair<std::string_view, Rule>, 15> words{
        {{"renju", Rule::renju},
         {"free", Rule::freestyle},
         {"fastgame", Rule::freestyle},
         {"rif", Rule::renju},
         {"yamaguchi", Rule::renju},
         {"soosyrv", Rule::renju},
         {"taraguchi", Rule::renju},
         {"tarannikov", Rule::renju},
         {"sakata", Rule::renju},
         {"caro-overline", Rule::caro_overline},
         {"caro", Rule::caro},
         {"standard", Rule::standard},
         {"swap", Rule::standard},
         {"long pro", Rule::standard},
         {"gomoku pro", Rule::standard}}};
    const std::string lower = lowered(trimmed(name));
    for (const auto& [word, rule] : words) {
        if (lower.find(word) != std::string::npos ||
            whole_number(lower) == static_cast<int>(rule)) {
            return rule;
        }
    }
    return std::nullopt;
}

void apply_rule_option(GameRecord& record, const ReadOptions& options) {
    if (options.rule) {
        record.rule = options.rule;
        record.rule_source = "--rule";
    }
}

std::size_t for_each_game(std::string_view bytes, std::string_view file_name,
                          const ReadOptions& options, const GameVisitor& visit) {
    std::size_t count = 0;
    std::size_t broken = 0;
    parse_any_format(bytes, file_name, options, [&](FoundGame found) {
        if (++count > max_games_in_file) {
            throw std::invalid_argument(
                fmt::format("it is over the limit of {} games", max_games_in_file));
        }
        if (!found.fault.empty() && ++broken > max_broken_games_in_file) {
            throw std::invalid_argument(fmt::format("it is over the limit of {} broken games: {}",
                                                    max_broken_games_in_file, found.fault));
        }
        if (options.game.value_or(count) == count) {
            found.number = count;
            apply_rule_option(found.record, options);
            visit(std::move(found));
        }
    });
    if (count < options.game.value_or(1)) {
        throw std::invalid_argument(
            count == 0 ? "it holds no game"
                       : fmt::format("it holds only {} game{}", count, count == 1 ? "" : "s"));
    }
    return count;
}

FoundGame pick_game(std::string_view bytes, std::string_view file_name,
                    const ReadOptions& options) {
    FoundGame chosen;
    const std::size_t count = for_each_game(bytes, file_name, options, [&](FoundGame found) {
        if (chosen.number == 0) {
            chosen = std::move(found);
        }
    });
    chosen.games_in_file = count;
    return chosen;
}

GameRecord parse_game(std::string_view bytes, std::string_view file_name,
                      const ReadOptions& options) {
    FoundGame chosen = pick_game(bytes, file_name, options);
    if (!chosen.fault.empty()) {
        throw std::invalid_argument(chosen.fault);
    }
    return std::move(chosen.record);
}

}  // namespace zeno::protocol
