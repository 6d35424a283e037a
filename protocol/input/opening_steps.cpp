#include "protocol/input/opening_steps.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <stdexcept>

#include "protocol/text/fields.hpp"

namespace zeno::protocol {
namespace {

using Task = Opening::Task;

/// A rule's swaps are numbered from 1.
std::ptrdiff_t swap_number(const Opening& opening) {
    return std::ranges::count(std::span{opening.rule().steps}.first(opening.step_index() + 1),
                              OpeningStep::Kind::swap, &OpeningStep::kind);
}

/// The word after the rule's keyword in the next line of the reply.
std::string expected_word(const Opening& opening) {
    if (opening.task() == Task::swap) {
        return fmt::format("SWAP{}", swap_number(opening));
    }
    return fmt::format("MOVE{}{}", opening.stones().size() + 1,
                       opening.task() == Task::pick ? "C" : "");
}

/// Takes a number off the front of the text.
int take_number(std::string_view& text) {
    const auto [word, rest] = split_word(text);
    text = rest;
    return static_cast<int>(parse_integer(word, "a number in the reply", 0, Size::max_side));
}

void apply_swap(Opening& opening, std::string_view answer) {
    if (answer == "offer") {
        opening.take_alternative();
    } else if (answer == "yes" || answer == "no") {
        opening.take_colour(answer == "no" ? opening.actor() : opponent(opening.actor()));
    } else {
        throw std::invalid_argument("expected YES or NO, not " + excerpt(answer));
    }
}

}  // namespace

const OpeningRule& parse_opening_rule(std::string_view text) {
    const OpeningRule* rule = find_opening_rule(lowered(trimmed(text)));
    if (rule == nullptr) {
        throw std::invalid_argument(fmt::format("unknown opening rule {}: use one of {}",
                                                excerpt(text), opening_rule_names()));
    }
    return *rule;
}

std::string opening_rule_names() {
    std::string names;
    for (const OpeningRule& rule : opening_rules()) {
        names += fmt::format("{}{}", names.empty() ? "" : ", ", rule.name);
    }
    return names;
}

std::string step_request(const Opening& opening) {
    std::string lines = fmt::format("yx{}step{}", opening.rule().keyword, opening.step_index() + 1);
    const bool is_declared = opening.count() > 0 && opening.step().offers == 0;
    lines +=
        is_declared && opening.task() != Task::pick ? fmt::format(" {}\n", opening.count()) : "\n";
    for (const auto& points : {opening.stones(), opening.offers()}) {
        for (const Point point : points) {
            lines += fmt::format("{},{}\n", point.x, point.y);
        }
    }
    return opening.step_index() == 0 ? lines : lines + "done\n";
}

std::string step_reply(const Opening& before, const Opening& after) {
    const std::string keyword = boost::to_upper_copy(std::string{before.rule().keyword});
    const auto line = [&](std::string_view word, std::string_view rest) {
        return fmt::format("MESSAGE {} {} {}\n", keyword, word, rest);
    };
    const auto numbers = [](Point point) { return fmt::format("{} {}", point.x, point.y); };
    const std::string word = expected_word(before);
    if (before.task() == Task::swap) {
        const int alternative = before.step().alternative;
        const char* answer = after.openers_colour() == before.openers_colour() ? "NO" : "YES";
        return line(word, alternative != 0 && after.step_index() >= alternative ? "OFFER" : answer);
    }
    if (before.task() == Task::pick) {
        return line(word, numbers(after.stones().back()));
    }
    std::string lines;
    if (before.task() == Task::offer) {
        for (const Point offer : after.offers()) {
            lines += line(word, numbers(offer));
        }
        return line(word, "REFRESH") + lines + line(word, "DONE");
    }
    for (std::size_t i = before.stones().size(); i < after.stones().size(); ++i) {
        const bool declares = before.step().declares_up_to > 0 && i + 1 == after.stones().size();
        lines +=
            line(fmt::format("MOVE{}", i + 1),
                 numbers(after.stones()[i]) + (declares ? fmt::format(" {}", after.count()) : ""));
    }
    return lines;
}

bool apply_step_reply(Opening& opening, int step, std::string_view line) {
    const std::string text = lowered(line);
    const auto [message, after_message] = split_word(text);
    const auto [keyword, after_keyword] = split_word(after_message);
    auto [word, rest] = split_word(after_keyword);
    if (message != "message" || keyword != opening.rule().keyword ||
        !(word.starts_with("move") || word.starts_with("swap"))) {
        return false;
    }
    const Task task = opening.task();
    if (opening.rule().steps.at(step).kind == OpeningStep::Kind::offer) {
        if ((rest == "done") != (task == Task::pick)) {
            throw std::invalid_argument(fmt::format("{} fifth moves were due", opening.count()));
        }
        if (rest == "refresh" || rest == "done") {
            return rest == "done";
        }
    }
    if (word != lowered(expected_word(opening))) {
        throw std::invalid_argument(
            fmt::format("expected {}, not {}", expected_word(opening), excerpt(word)));
    }
    if (task == Task::swap) {
        apply_swap(opening, rest);
        return true;
    }
    opening.place({take_number(rest), take_number(rest)});
    if (opening.task() == Task::declare) {
        opening.declare(take_number(rest));
    }
    return task != Task::offer && (opening.is_done() || opening.step_index() != step);
}

}  // namespace zeno::protocol
