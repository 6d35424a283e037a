#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "brain/commands/command.hpp"
#include "core/game/referee.hpp"
#include "protocol/files/book_file.hpp"
#include "protocol/files/file_io.hpp"
#include "protocol/support/interrupt.hpp"
#include "protocol/text/board_drawing.hpp"
#include "protocol/text/notation.hpp"
#include "protocol/text/report_text.hpp"

namespace zeno::brain {
namespace {

using std::chrono::milliseconds;

constexpr milliseconds default_analysis_time{1000};
/// A crash or a power cut loses no more of a long run than this.
constexpr std::chrono::minutes book_interval{1};

void declare_analysis(Options& options) {
    declare_game_options(options);
    auto add = options.add_options();
    add("moves", text_value("MOVES"), "the moves so far, Black first, like h8i9");
    add("time-ms", text_value("T"), "think for T milliseconds; 1000 if no limit is given");
    add("nodes", text_value("N"), "build N positions; with one thread the result repeats exactly");
    add("book", text_value("FILE"), "go on from this book, if it exists, and add to it");
    add("json", "print JSON");
}

Position position_to_analyse(const Values& values) {
    const Size size = protocol::parse_size(*text_option(values, "size"));
    const Rule rule = protocol::parse_rule(*text_option(values, "rule"));
    Position position = protocol::position_after(
        size, rule, protocol::parse_moves(text_option(values, "moves").value_or("")));
    if (const std::optional<Side> side = winner(position)) {
        throw std::invalid_argument(
            fmt::format("the game is over: {} has five in a row", protocol::side_name(*side)));
    }
    return position;
}

nlohmann::ordered_json analysis_json(const Report& report, std::uint64_t key) {
    using Json = nlohmann::ordered_json;
    Json moves = Json::array();
    for (const MoveReport& move : report.moves) {
        moves.push_back({{"move", protocol::move_name(move.move)},
                         {"rating", move.rating},
                         {"effort", move.effort}});
    }
    Json main_line = Json::array();
    for (const Point move : report.main_line) {
        main_line.push_back(protocol::move_name(move));
    }
    return {{"version", 1},
            {"best", moves.empty() ? Json{} : moves.front()["move"]},
            {"key", fmt::format("{:016x}", key)},
            {"outcome", protocol::outcome_name(report.outcome)},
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

std::string conclusion(const Report& report, Side mover) {
    const std::string line = protocol::move_names(report.main_line, " ");
    if (report.outcome == Outcome::open) {
        return "Main line: " + line;
    }
    if (report.outcome == Outcome::draw) {
        return "Proved: a draw. Main line: " + line;
    }
    return fmt::format(
        "Proved: {} wins within {} {}: {}",
        protocol::side_name(report.outcome == Outcome::win ? mover : opponent(mover)), report.plies,
        report.plies == 1 ? "ply" : "plies", line);
}

std::string analysis_text(const Report& report, const Position& position) {
    if (report.moves.empty()) {
        return protocol::draw_board(position) + "\nThe board is full: a draw.\n";
    }
    const Point best = report.moves.front().move;
    return fmt::format(
        "{}\n{} to move, {}. Best: {}\n\n{}\n{}\n"
        "{} positions and {} probe nodes in {} ms; the table is {:.1f}% full.\n",
        protocol::draw_board(position, best), protocol::side_name(position.side_to_move()),
        protocol::rule_name(position.rule()), protocol::move_name(best),
        protocol::move_table(report.moves), conclusion(report, position.side_to_move()),
        report.positions, report.probe_nodes, report.elapsed / milliseconds{1},
        protocol::percent_full(report.table));
}

Report think_into_book(Engine& engine, const Position& position, Limits limits,
                       const std::filesystem::path& path) {
    const bool exists = std::filesystem::exists(path);
    Book book = exists ? protocol::read_book(path) : Book{position.size(), position.rule()};
    protocol::require_fit(book, path, position);
    if (!exists) {
        protocol::write_book(path, book);  // Better to learn now than hours later that this fails.
    }
    engine.restore(book);
    const auto save = [&](const Report& report) {
        engine.record(book, report);
        protocol::write_book(path, book);
    };
    limits.start = Clock::now();
    limits.on_progress = save;
    limits.progress_interval = book_interval;
    Report report = engine.think(limits);
    save(report);
    return report;
}

void analyse(const Values& values) {
    const Position position = position_to_analyse(values);
    Limits limits = analysis_limits(values, default_analysis_time);
    limits.stop = &protocol::catch_interrupts();
    Engine engine{engine_settings(values)};
    engine.set_position(position);
    const std::optional<std::string> book = text_option(values, "book");
    const Report report =
        book ? think_into_book(engine, position, limits, protocol::path_from_utf8(*book))
             : engine.think(limits);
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
