#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <limits>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "brain/commands/command.hpp"
#include "core/game/referee.hpp"
#include "protocol/text/board_drawing.hpp"
#include "protocol/text/notation.hpp"
#include "protocol/text/report_text.hpp"

namespace zeno::brain {
namespace {

using std::chrono::milliseconds;

constexpr milliseconds default_analysis_time{1000};
constexpr std::size_t most_moves_listed = 10;

void declare_analysis(Options& options) {
    auto add = options.add_options();
    add("size", text_value("N")->default_value("15"), "the board: N or WxH, from 5 to 32");
    add("rule", text_value("R")->default_value("freestyle"),
        "freestyle (0), standard (1), renju (4), caro-overline (8) or caro (9)");
    add("moves", text_value("MOVES"), "the moves so far, Black first, like h8i9");
    add("time-ms", text_value("T"), "think for T milliseconds; 1000 if no limit is given");
    add("nodes", text_value("N"), "build N positions; with one thread the result repeats exactly");
    add("json", "print JSON");
}

Position position_to_analyse(const Values& values) {
    const Size size = parse_size(*text_option(values, "size"));
    const Rule rule = parse_rule(*text_option(values, "rule"));
    Position position =
        position_after(size, rule, parse_moves(text_option(values, "moves").value_or("")));
    if (const std::optional<Side> side = winner(position)) {
        throw std::invalid_argument(
            fmt::format("the game is over: {} has five in a row", side_name(*side)));
    }
    return position;
}

Limits analysis_limits(const Values& values) {
    Limits limits;
    limits.hurry_only_move = false;
    limits.positions = position_limit(values);
    const auto time = integer_option(values, "time-ms", 0, std::numeric_limits<int>::max());
    if (time || !limits.positions) {
        const milliseconds budget{time.value_or(default_analysis_time.count())};
        limits.time = TimeBudget{budget, budget};
    }
    return limits;
}

nlohmann::ordered_json analysis_json(const Report& report, std::uint64_t key) {
    using Json = nlohmann::ordered_json;
    Json moves = Json::array();
    for (const MoveReport& move : report.moves) {
        moves.push_back(
            {{"move", move_name(move.move)}, {"rating", move.rating}, {"effort", move.effort}});
    }
    Json main_line = Json::array();
    for (const Point move : report.main_line) {
        main_line.push_back(move_name(move));
    }
    return {{"version", 1},
            {"best", moves.empty() ? Json{} : moves.front()["move"]},
            {"key", fmt::format("{:016x}", key)},
            {"outcome", outcome_name(report.outcome)},
            {"rating", report.rating},
            {"plies", report.plies},
            {"main_line", main_line},
            {"moves", moves},
            {"positions", report.positions},
            {"probe_nodes", report.probe_nodes},
            {"time_ms", report.elapsed / milliseconds{1}},
            {"table",
             {{"capacity", report.table.capacity},
              {"used", report.table.used},
              {"bytes", report.table.bytes}}}};
}

std::string move_table(const std::vector<MoveReport>& moves) {
    std::uint64_t total_effort = 0;
    for (const MoveReport& move : moves) {
        total_effort += move.effort;
    }
    std::string table =
        fmt::format("{:<5}{:>12}{:>12}{:>8}\n", "Move", "Rating", "Effort", "Share");
    for (const MoveReport& move :
         std::span{moves}.first(std::min(moves.size(), most_moves_listed))) {
        const double share = static_cast<double>(move.effort) /
                             static_cast<double>(std::max<std::uint64_t>(total_effort, 1));
        table += fmt::format("{:<5}{:>12}{:>12}{:>7.1f}%\n", move_name(move.move),
                             rating_text(move.rating, move.outcome, move.plies), move.effort,
                             100 * share);
    }
    return table;
}

std::string conclusion(const Report& report, Side mover) {
    const std::string line = move_names(report.main_line, " ");
    if (report.outcome == Outcome::open) {
        return "Main line: " + line;
    }
    if (report.outcome == Outcome::draw) {
        return "Proved: a draw. Main line: " + line;
    }
    return fmt::format("Proved: {} wins within {} {}: {}",
                       side_name(report.outcome == Outcome::win ? mover : opponent(mover)),
                       report.plies, report.plies == 1 ? "ply" : "plies", line);
}

std::string analysis_text(const Report& report, const Position& position) {
    if (report.moves.empty()) {
        return draw_board(position) + "\nThe board is full: a draw.\n";
    }
    const Point best = report.moves.front().move;
    return fmt::format(
        "{}\n{} to move, {}. Best: {}\n\n{}\n{}\n"
        "{} positions and {} probe nodes in {} ms; the table is {:.1f}% full.\n",
        draw_board(position, best), side_name(position.side_to_move()), rule_name(position.rule()),
        move_name(best), move_table(report.moves), conclusion(report, position.side_to_move()),
        report.positions, report.probe_nodes, report.elapsed / milliseconds{1},
        percent_full(report.table));
}

void analyse(const Values& values) {
    const Position position = position_to_analyse(values);
    const Limits limits = analysis_limits(values);
    Engine engine{engine_settings(values)};
    engine.set_position(position);
    const Report report = engine.think(limits);
    if (values.contains("json")) {
        std::cout << analysis_json(report, engine.key()).dump() << '\n';
    } else {
        std::cout << analysis_text(report, position);
    }
}

}  // namespace

Command analyse_command() {
    return {"analyse", "Rate the moves of one position", declare_analysis, analyse};
}

}  // namespace zeno::brain
