#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iostream>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "brain/commands/command.hpp"
#include "brain/commands/position_options.hpp"
#include "core/solver.hpp"
#include "protocol/support/interrupt.hpp"
#include "protocol/text/board_drawing.hpp"
#include "protocol/text/fields.hpp"
#include "protocol/text/notation.hpp"

namespace zeno::brain {
namespace {

constexpr std::array<std::string_view, 3> means_names{"fours", "threats", "any"};
constexpr std::array<std::string_view, 3> verdict_names{"win", "none", "open"};

void declare_problem(Options& options) {
    declare_position_options(options);
    options
        .value("by", "MEANS", "win by fours, by threats or by any moves: fours, threats or any",
               "any")
        .flag("shortest", "go on until the win is proved to be the shortest")
        .flag("all", "list every winning first move")
        .value("time-ms", "T", "give up after T milliseconds", "10000")
        .flag("json", "print JSON");
}

Problem problem_of(const Options& options) {
    const std::string means = options.text("by");
    const auto index = std::ranges::find(means_names, means) - means_names.begin();
    if (index == std::ssize(means_names)) {
        throw std::invalid_argument("--by takes fours, threats or any, not " +
                                    protocol::excerpt(means));
    }
    return {static_cast<Means>(index), options.given("shortest"), options.given("all")};
}

nlohmann::ordered_json solution_json(const Solution& solution, const Problem& problem,
                                     protocol::Notation notation) {
    const auto names = [&](const std::vector<Point>& moves) {
        nlohmann::ordered_json list = nlohmann::ordered_json::array();
        for (const Point move : moves) {
            list.push_back(protocol::move_name(move, notation));
        }
        return list;
    };
    nlohmann::ordered_json json{{"version", 1},
                                {"outcome", verdict_names.at(static_cast<int>(solution.verdict))},
                                {"plies", solution.line.size()},
                                {"line", names(solution.line)},
                                {"is_shortest", solution.is_shortest}};
    if (problem.wants_all_first_moves) {
        json["first_moves"] = names(solution.first_moves);
        json["has_all_first_moves"] = solution.has_all_first_moves;
    }
    return json;
}

std::string solution_text(const Solution& solution, const Problem& problem,
                          const GivenPosition& given) {
    const std::string_view side = protocol::side_name(given.position.side_to_move());
    const std::string by =
        problem.means == Means::any
            ? ""
            : fmt::format(" by {}", means_names.at(static_cast<int>(problem.means)));
    const std::optional<Point> first =
        solution.line.empty() ? std::nullopt : std::optional{solution.line.front()};
    std::string text = fmt::format(
        "{}\n{} to move, {}.\n", protocol::draw_board(given.position, first, given.notation.rows),
        side,
        given.rule_note.empty() ? protocol::rule_name(given.position.rule()) : given.rule_note);
    if (solution.verdict == Solution::Verdict::none) {
        return text + fmt::format("Proved: {} has no win{}.\n", side, by);
    }
    if (solution.verdict == Solution::Verdict::open) {
        return text +
               fmt::format("Open: a win{} was neither found nor ruled out in the time.\n", by);
    }
    text += fmt::format(
        "Proved: {} wins{} in {} {}: {}\n{}\n", side, by, solution.line.size(),
        solution.line.size() == 1 ? "ply" : "plies",
        protocol::move_names(solution.line, " ", given.notation),
        solution.is_shortest ? "No such win is shorter." : "There may be a shorter one.");
    if (problem.wants_all_first_moves) {
        text += fmt::format("Winning first moves: {}\n{}\n",
                            protocol::move_names(solution.first_moves, " ", given.notation),
                            solution.has_all_first_moves
                                ? "No other move wins."
                                : "Some other moves were not decided in the time.");
    }
    return text;
}

void solve_problem(const Options& options) {
    const GivenPosition given = given_position(options);
    const Problem problem = problem_of(options);
    constexpr std::chrono::milliseconds longest = std::chrono::years{1};
    const std::chrono::milliseconds time{options.integer("time-ms", 0, longest.count())};
    const Solution solution = solve(given.position, problem, engine_settings(options),
                                    {Clock::now() + time, &protocol::catch_interrupts()});
    std::cout << (options.given("json")
                      ? solution_json(solution, problem, given.notation).dump() + '\n'
                      : solution_text(solution, problem, given));
}

}  // namespace

Command solve_command() {
    return {"solve", "Find a forced win, or prove that there is none", declare_problem,
            solve_problem};
}

}  // namespace zeno::brain
