#include "brain/play/typed_commands.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "protocol/files/text_file.hpp"
#include "protocol/text/fields.hpp"
#include "protocol/text/notation.hpp"

namespace zeno::brain {
namespace {

bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

std::filesystem::path file_named(std::string_view text) {
    if (text.size() >= 2 && text.starts_with('"') && text.ends_with('"')) {
        text = text.substr(1, text.size() - 2);
    }
    if (text.empty()) {
        throw std::invalid_argument("name a file, such as game.psq");
    }
    return protocol::path_from_utf8(text);
}

std::string start_new_game(Controller& controller, std::string_view words) {
    Size size = controller.game().position().size();
    Rule rule = controller.game().position().rule();
    bool opens_by_swap2 = false;
    while (!words.empty()) {
        const auto [word, rest] = protocol::split_word(words);
        if (protocol::lowered(word) == "swap2") {
            opens_by_swap2 = true;
        } else if (is_digit(word.front())) {
            size = protocol::parse_size(word);
        } else {
            rule = protocol::parse_rule(word);
        }
        words = rest;
    }
    return controller.start_game({size, rule, opens_by_swap2});
}

std::string switch_hints(Controller& controller, std::string_view text) {
    const std::string word = protocol::lowered(text);
    if (!word.empty() && word != "on" && word != "off") {
        throw std::invalid_argument("hints can be on or off, not " + protocol::excerpt(text));
    }
    return controller.show_hints(word.empty() ? !controller.players().shows_hints : word == "on");
}

struct TypedCommand {
    std::string_view name;
    bool takes_text;
    std::string (*run)(Controller& controller, std::string_view text);
};

using Text = std::string_view;
constexpr std::array<TypedCommand, 12> typed_commands{{
    {"undo", false, [](Controller& c, Text) { return c.undo(); }},
    {"redo", false, [](Controller& c, Text) { return c.redo(); }},
    {"now", false, [](Controller& c, Text) { return c.move_now(); }},
    {"black", false, [](Controller& c, Text) { return c.take_colour(Side::black); }},
    {"white", false, [](Controller& c, Text) { return c.take_colour(Side::white); }},
    {"add", false, [](Controller& c, Text) { return c.add_two_stones(); }},
    {"hints", true, switch_hints},
    {"new", true, start_new_game},
    {"mode", true, [](Controller& c, Text text) { return c.set_mode(parse_mode(text)); }},
    {"save", true, [](Controller& c, Text text) { return c.save(file_named(text)); }},
    {"load", true, [](Controller& c, Text text) { return c.load(file_named(text)); }},
    {"level", true,
     [](Controller& c, Text text) {
         return c.set_level(
             static_cast<int>(protocol::parse_integer(text, "the level", 1, top_level)));
     }},
}};

std::string carry_out(Controller& controller, std::string_view line) {
    if (looks_like_move(line)) {
        const std::vector<Point> moves = protocol::parse_moves(line);
        if (moves.size() != 1) {
            throw std::invalid_argument("give one move at a time");
        }
        return controller.place(moves.front());
    }
    const auto [word, text] = protocol::split_word(line);
    const auto* command =
        std::ranges::find(typed_commands, protocol::lowered(word), &TypedCommand::name);
    if (command == typed_commands.end()) {
        throw std::invalid_argument(fmt::format(
            "{} is neither a move like h8 nor a command; try help", protocol::excerpt(word)));
    }
    if (!command->takes_text && !text.empty()) {
        throw std::invalid_argument(fmt::format("{} takes nothing after it", command->name));
    }
    return command->run(controller, text);
}

}  // namespace

std::string run_typed_line(Controller& controller, std::string_view line) {
    try {
        return protocol::printable(carry_out(controller, line));
    } catch (const std::exception& error) {
        return protocol::printable(fmt::format("Sorry, {}.", error.what()));
    }
}

bool means_quit(std::string_view line) {
    const std::string word = protocol::lowered(protocol::trimmed(line));
    return word == "quit" || word == "q" || word == "exit";
}

bool looks_like_move(std::string_view line) {
    const std::string_view word = protocol::split_word(line).first;
    return std::ranges::any_of(word.substr(0, 3), is_digit);
}

}  // namespace zeno::brain
