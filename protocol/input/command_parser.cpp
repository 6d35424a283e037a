#include "protocol/input/command_parser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

#include "protocol/input/arguments.hpp"
#include "protocol/input/line_reader.hpp"
#include "protocol/text/fields.hpp"

namespace zeno {
namespace {

using command::Any;

constexpr std::size_t most_listed_stones = Size{Size::max_side, Size::max_side}.area();
constexpr std::array<std::string_view, 4> unsupported_lists{"swap2board", "yxblock", "yxblockundo",
                                                            "yxquerydatabaseall"};

template <typename Command>
Any bare(std::string_view rest) {
    if (!rest.empty()) {
        throw std::invalid_argument("unexpected " + excerpt(rest) + " after the command");
    }
    return Command{};
}

template <typename Command>
Any with_point(std::string_view rest) {
    return Command{parse_point(rest)};
}

Any yixin_board(std::string_view rest) {
    Any board = bare<command::Board>(rest);
    std::get<command::Board>(board).asks_for_move = false;
    return board;
}

struct Syntax {
    std::string_view name;
    Any (*parse)(std::string_view rest);
};

constexpr std::array<Syntax, 12> command_syntax{{
    {"start", [](std::string_view rest) -> Any { return parse_start(rest); }},
    {"rectstart", [](std::string_view rest) -> Any { return parse_rectangle_start(rest); }},
    {"restart", bare<command::Restart>},
    {"begin", bare<command::Begin>},
    {"turn", with_point<command::Turn>},
    {"takeback", with_point<command::TakeBack>},
    {"play", with_point<command::Play>},
    {"board", bare<command::Board>},
    {"yxboard", yixin_board},
    {"about", bare<command::About>},
    {"yxshowforbid", bare<command::ShowForbidden>},
    {"end", [](std::string_view /*rest*/) -> Any { return command::End{}; }},
}};

std::string too_long() {
    return fmt::format("the line is longer than {} bytes", max_line_length);
}

/// Any line but INFO, YXSTOP and DONE, taken by itself.
Any parse_line(std::string_view line) {
    if (line.size() > max_line_length) {
        return command::Malformed{too_long()};
    }
    const auto [word, rest] = split_word(line);
    const auto* syntax = std::ranges::find(command_syntax, lowered(word), &Syntax::name);
    if (syntax == command_syntax.end()) {
        return command::Unknown{std::string{word}};
    }
    try {
        return syntax->parse(rest);
    } catch (const std::invalid_argument& error) {
        return command::Malformed{error.what()};
    }
}

std::vector<Any> parse_info_line(std::string_view line) {
    if (line.size() > max_line_length) {
        return {command::BadInfo{"", too_long()}};
    }
    const std::optional<Any> info = parse_info(split_word(line).second);
    return info ? std::vector{*info} : std::vector<Any>{};
}

}  // namespace

std::vector<Any> CommandParser::feed(std::string_view line) {
    const std::string word = lowered(split_word(line).first);
    if (word.empty()) {
        return {};
    }
    // A person can change a setting or press "stop" at any moment, so these leave a list open.
    if (word == "info") {
        return parse_info_line(line);
    }
    if (word == "yxstop") {
        return {command::Stop{}};
    }
    if (is_skipping_list_ && (word == "done" || (word[0] >= '0' && word[0] <= '9'))) {
        is_skipping_list_ = word != "done";
        return {};
    }
    if (word == "done") {
        return {close_board()};
    }

    Any parsed = parse_line(line);
    const bool is_command = !std::holds_alternative<command::Unknown>(parsed) &&
                            !std::holds_alternative<command::Malformed>(parsed);
    if (open_board_ && !is_command) {
        add_to_board(line);
        return {};
    }
    std::vector<Any> commands;
    if (std::exchange(open_board_, std::nullopt) && word != "end") {
        commands.emplace_back(command::Malformed{"the list of stones did not end with DONE"});
    }
    is_skipping_list_ = std::ranges::find(unsupported_lists, word) != unsupported_lists.end() ||
                        (!is_command && (word == "board" || word == "yxboard"));
    if (const auto* board = std::get_if<command::Board>(&parsed)) {
        open_board_ = OpenBoard{*board, std::nullopt};
    } else {
        commands.push_back(std::move(parsed));
    }
    return commands;
}

void CommandParser::add_to_board(std::string_view line) {
    auto& [board, first_fault] = *open_board_;
    if (first_fault) {
        return;
    }
    if (line.size() > max_line_length) {
        first_fault = too_long();
    } else if (board.stones.size() == most_listed_stones) {
        first_fault = fmt::format("the list has more than {} stones", most_listed_stones);
    } else {
        try {
            board.stones.push_back(parse_listed_stone(line));
        } catch (const std::invalid_argument& error) {
            first_fault = fmt::format("stone {}: {}", board.stones.size() + 1, error.what());
        }
    }
}

Any CommandParser::close_board() {
    std::optional<OpenBoard> closed = std::exchange(open_board_, std::nullopt);
    if (!closed) {
        return command::Malformed{"DONE without a BOARD before it"};
    }
    if (closed->first_fault) {
        return command::Malformed{*closed->first_fault};
    }
    return std::move(closed->board);
}

}  // namespace zeno
