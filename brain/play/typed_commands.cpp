#include "brain/play/typed_commands.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "protocol/files/file_io.hpp"
#include "protocol/text/encoding.hpp"
#include "protocol/text/fields.hpp"
#include "protocol/text/notation.hpp"

namespace zeno::brain {
namespace {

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
    const GameHistory& game = controller.game();
    Size size = game.position().size();
    std::optional<Rule> rule;
    const OpeningRule* opening_rule = nullptr;
    while (!words.empty()) {
        const auto [word, rest] = protocol::split_word(words);
        if (const OpeningRule* named = find_opening_rule(protocol::lowered(word))) {
            opening_rule = named;
        } else if (protocol::is_digit(word.front())) {
            size = protocol::parse_size(word);
        } else {
            rule = protocol::parse_rule(word);
        }
        words = rest;
    }
    return controller.start_game(
        {size, rule.value_or(opening_rule != nullptr ? opening_rule->rule : game.position().rule()),
         opening_rule, game.notation().rows});
}

bool switched(std::string_view name, std::string_view text, bool is_on) {
    const std::string word = protocol::lowered(text);
    if (!word.empty() && word != "on" && word != "off") {
        throw std::invalid_argument(
            fmt::format("{} can be on or off, not {}", name, protocol::excerpt(text)));
    }
    return word.empty() ? !is_on : word == "on";
}

std::string swap_or_stay(Controller& controller, bool swaps) {
    if (controller.game().opening() == nullptr) {
        throw std::invalid_argument("the game is in no opening that allows this");
    }
    const Side actor = controller.game().actor();
    return controller.take_colour(swaps ? opponent(actor) : actor);
}

std::string declare_count(Controller& controller, std::string_view text) {
    return controller.declare(static_cast<int>(
        protocol::parse_integer(text, "the number of fifth moves", 0, any_length)));
}

struct TypedCommand {
    std::string_view name;
    bool takes_text;
    std::string (*run)(Controller& controller, std::string_view text);
};

using Text = std::string_view;
constexpr std::array<TypedCommand, 19> typed_commands{{
    {"undo", false, [](Controller& c, Text) { return c.undo(); }},
    {"redo", false, [](Controller& c, Text) { return c.redo(); }},
    {"now", false, [](Controller& c, Text) { return c.move_now(); }},
    {"black", false, [](Controller& c, Text) { return c.take_colour(Side::black); }},
    {"white", false, [](Controller& c, Text) { return c.take_colour(Side::white); }},
    {"swap", false, [](Controller& c, Text) { return swap_or_stay(c, true); }},
    {"stay", false, [](Controller& c, Text) { return swap_or_stay(c, false); }},
    {"add", false, [](Controller& c, Text) { return c.take_alternative(); }},
    {"offer", false, [](Controller& c, Text) { return c.take_alternative(); }},
    {"count", true, declare_count},
    {"resign", false, [](Controller& c, Text) { return c.resign(); }},
    {"goto", true,
     [](Controller& c, Text text) {
         return c.go_to(
             static_cast<std::size_t>(protocol::parse_integer(text, "the move", 0, any_length)));
     }},
    {"hints", true,
     [](Controller& c, Text text) {
         return c.show_hints(switched("hints", text, c.players().shows_hints));
     }},
    {"numbers", true,
     [](Controller& c, Text text) {
         return c.show_numbers(switched("numbers", text, c.players().shows_numbers));
     }},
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
    if (controller.awaits_answer()) {
        const std::string word = protocol::lowered(protocol::trimmed(line));
        return controller.answer(word == "y" || word == "yes");
    }
    if (controller.game().opening() != nullptr && protocol::whole_number(protocol::trimmed(line))) {
        return declare_count(controller, protocol::trimmed(line));
    }
    if (looks_like_move(line)) {
        const std::vector<Point> moves = protocol::parse_moves(line, controller.game().notation());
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
    return std::ranges::any_of(word.substr(0, 3), protocol::is_digit);
}

}  // namespace zeno::brain
