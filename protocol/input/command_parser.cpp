#include "protocol/input/command_parser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

#include "core/position/score.hpp"
#include "protocol/input/arguments.hpp"
#include "protocol/input/line_reader.hpp"
#include "protocol/text/fields.hpp"

namespace zeno::protocol {
namespace {

using command::Any;

constexpr std::size_t most_listed_stones = Size{Size::max_side, Size::max_side}.area();
/// Yixin-Board sends these after every move, and would log each UNKNOWN.
constexpr std::array<std::string_view, 3> unanswered_commands{
    "yxquerydatabaseall", "yxquerydatabaseallt", "yxblockpathreset"};
constexpr std::array<std::string_view, 10> commands_with_a_file{
    "yxhashdump", "yxhashload", "yxsetdatabase", "yxdbtopos", "yxdbtotxt",
    "yxtxttodb",  "yxlibtodb",  "yxdbmerge",     "yxdbsplit", "yxdbtotxtall"};

Any alone(Any command, std::string_view rest) {
    if (!rest.empty()) {
        throw std::invalid_argument("unexpected " + excerpt(rest) + " after the command");
    }
    return command;
}

template <typename Command>
Any bare(std::string_view rest) {
    return alone(Command{}, rest);
}

template <int stones>
Any swap2_step(std::string_view rest) {
    return alone(command::Swap2Step{stones}, rest);
}

template <typename Command>
Any with_point(std::string_view rest) {
    return Command{parse_point(rest)};
}

Any best_moves_request(std::string_view rest) {
    return command::BestMoves{
        static_cast<int>(parse_integer(rest, "the number of moves", 1, most_listed_stones))};
}

template <bool is_pair>
Any balance_request(std::string_view rest) {
    return command::Balance{
        static_cast<int>(rest.empty() ? 0
                                      : parse_integer(rest, "the rating", -win_rating, win_rating)),
        is_pair};
}

struct Syntax {
    std::string_view name;
    Any (*parse)(std::string_view rest);
};

constexpr std::array<Syntax, 26> command_syntax{{
    {"start", [](std::string_view rest) -> Any { return parse_start(rest); }},
    {"rectstart", [](std::string_view rest) -> Any { return parse_rectangle_start(rest); }},
    {"restart", bare<command::Restart>},
    {"begin", bare<command::Begin>},
    {"turn", with_point<command::Turn>},
    {"takeback", with_point<command::TakeBack>},
    {"play", with_point<command::Play>},
    {"board", bare<command::Board>},
    {"swap2board", bare<command::Swap2Board>},
    {"yxboard",
     [](std::string_view rest) {
         return alone(command::Board{{}, false}, rest);
     }},
    {"yxnbest", best_moves_request},
    {"yxbalanceone", balance_request<false>},
    {"yxbalancetwo", balance_request<true>},
    {"yxsearchdefend",
     [](std::string_view rest) {
         return alone(command::BestMoves{most_listed_stones, false}, rest);
     }},
    {"yxswap2step1", swap2_step<0>},
    {"yxswap2step2", swap2_step<swap2_first_stones>},
    {"yxswap2step3", swap2_step<swap2_all_stones>},
    {"yxblock", bare<command::Block>},
    {"yxblockundo",
     [](std::string_view rest) {
         return alone(command::Block{{}, true}, rest);
     }},
    {"yxblockreset", bare<command::ResetBlocks>},
    {"yxshowinfo", bare<command::ShowInfo>},
    {"yxhashclear", bare<command::ClearTable>},
    {"yxshowhashusage", bare<command::ShowTable>},
    {"about", bare<command::About>},
    {"yxshowforbid", bare<command::ShowForbidden>},
    {"end", [](std::string_view /*rest*/) -> Any { return command::End{}; }},
}};

/// The step that a word like `yxsoosorvstep4` asks for. Swap2 has commands of its own.
std::optional<command::RuleStep> step_named(std::string_view word) {
    for (const OpeningRule& rule : opening_rules()) {
        for (int step = 0; step < std::ssize(rule.steps) && rule.name != "swap2"; ++step) {
            if (word.starts_with("yx") &&
                word == fmt::format("yx{}step{}", rule.keyword, step + 1)) {
                return command::RuleStep{&rule, step};
            }
        }
    }
    return std::nullopt;
}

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
    try {
        if (syntax != command_syntax.end()) {
            return syntax->parse(rest);
        }
        std::optional<command::RuleStep> step = step_named(lowered(word));
        if (step && !rest.empty()) {
            step->count = static_cast<int>(
                parse_integer(rest, "the number of fifth moves", 1, most_listed_stones));
        }
        return step ? Any{*step} : command::Unknown{std::string{word}};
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

void append_item(Any& listing, std::string_view line) {
    if (auto* board = std::get_if<command::Board>(&listing)) {
        board->stones.push_back(parse_listed_stone(line));
    } else if (auto* block = std::get_if<command::Block>(&listing)) {
        block->moves.push_back(parse_point(line));
    } else if (auto* step = std::get_if<command::RuleStep>(&listing)) {
        step->stones.push_back(parse_point(line));
    } else {
        std::get<command::Swap2Board>(listing).stones.push_back(parse_point(line));
    }
}

}  // namespace

std::vector<Any> CommandParser::feed(std::string_view line) {
    const std::string word = lowered(split_word(line).first);
    if (word.empty()) {
        return {};
    }
    if (std::exchange(is_skipping_name_, false)) {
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
        return {close_list()};
    }

    Any parsed = parse_line(line);
    const bool is_command = !command::is_one_of<command::Unknown, command::Malformed>(parsed);
    if (open_list_ && !is_command) {
        add_to_list(line);
        return {};
    }
    std::vector<Any> commands;
    if (std::exchange(open_list_, std::nullopt) && word != "end") {
        commands.emplace_back(command::Malformed{"the list of stones did not end with DONE"});
    }
    is_skipping_list_ = !is_command && (word.starts_with("yx") || word.ends_with("board"));
    is_skipping_name_ = std::ranges::count(commands_with_a_file, word) > 0;
    const auto* step = std::get_if<command::RuleStep>(&parsed);
    if (command::is_one_of<command::Board, command::Swap2Board, command::Block>(parsed) ||
        (step != nullptr && step->step > 0)) {
        open_list_ = OpenList{std::move(parsed), 0, std::nullopt};
    } else if (std::ranges::count(unanswered_commands, word) == 0) {
        commands.push_back(std::move(parsed));
    }
    return commands;
}

void CommandParser::add_to_list(std::string_view line) {
    auto& [listing, length, first_fault] = *open_list_;
    if (first_fault) {
        return;
    }
    if (line.size() > max_line_length) {
        first_fault = too_long();
    } else if (++length > most_listed_stones) {
        first_fault = fmt::format("the list has more than {} stones", most_listed_stones);
    } else {
        try {
            append_item(listing, line);
        } catch (const std::invalid_argument& error) {
            first_fault = fmt::format("stone {}: {}", length, error.what());
        }
    }
}

Any CommandParser::close_list() {
    std::optional<OpenList> closed = std::exchange(open_list_, std::nullopt);
    if (!closed) {
        return command::Malformed{"DONE without a BOARD before it"};
    }
    if (closed->first_fault) {
        return command::Malformed{*closed->first_fault};
    }
    return std::move(closed->command);
}

}  // namespace zeno::protocol
