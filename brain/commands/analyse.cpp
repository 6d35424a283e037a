#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <nlohmann/json.hpp>

#include "brain/commands/book_keeper.hpp"
#include "brain/commands/command.hpp"
#include "brain/commands/position_options.hpp"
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
    declare_position_options(options);
    options.value("time-ms", "T", "think for T milliseconds; 1000 if no limit is given")
        .value("nodes", "N", "build N positions; with one thread the result repeats exactly")
        .value("book", "FILE", "go on from this book, if it exists, and add to it")
        .flag("json", "print JSON");
}

nlohmann::ordered_json analysis_json(const Report& report, std::uint64_t key,
                                     protocol::Notation notation) {
    using Json = nlohmann::ordered_json;
    Json moves = Json::array();
    for (const MoveReport& move : report.moves) {
        moves.push_back({{"move", protocol::move_name(move.move, notation)},
                         {"rating", move.rating},
                         {"effort", move.effort}});
    }
    Json main_line = Json::array();
    for (const Point move : report.main_line) {
        main_line.push_back(protocol::move_name(move, notation));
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

std::string conclusion(const Report& report, Side mover, protocol::Notation notation) {
    const std::string line = protocol::move_names(report.main_line, " ", notation);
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

std::string analysis_text(const Report& report, const GivenPosition& given) {
    const auto& [position, notation, rule_note] = given;
    if (report.moves.empty()) {
        return protocol::draw_board(position, {}, notation.rows) + "\nThe board is full: a draw.\n";
    }
    const Point best = report.moves.front().move;
    return fmt::format(
        "{}\n{} to move, {}. Best: {}\n\n{}\n{}\n"
        "{} positions and {} probe nodes in {} ms; the table is {:.1f}% full.\n",
        protocol::draw_board(position, best, notation.rows),
        protocol::side_name(position.side_to_move()),
        rule_note.empty() ? protocol::rule_name(position.rule()) : rule_note,
        protocol::move_name(best, notation), protocol::move_table(report.moves, notation),
        conclusion(report, position.side_to_move(), notation), report.positions, report.probe_nodes,
        report.elapsed / milliseconds{1}, protocol::percent_full(report.table));
}

void analyse(const Options& options) {
    const GivenPosition given = given_position(options);
    const Position& position = given.position;
    Limits limits = analysis_limits(options, default_analysis_time);
    limits.shortens_wins = true;
    limits.stop = &protocol::catch_interrupts();
    const std::optional<std::string> book = options.text_if_given("book");
    Settings settings = engine_settings(options);
    if (book) {
        settings.memory_bytes -= settings.memory_bytes / 4;  // For `Engine::record`.
    }
    Engine engine{settings};
    engine.set_position(position);
    std::optional<BookKeeper> keeper;
    if (book) {
        keeper.emplace(protocol::path_from_utf8(*book), engine, position, limits);
        limits.start = Clock::now();
        limits.on_progress = [&](const Report& report) { keeper->save(report); };
        limits.progress_interval = book_interval;
    }
    const Report report = engine.think(limits);
    if (keeper) {
        keeper->save(report);
    }
    if (options.given("json")) {
        std::cout << analysis_json(report, engine.key(), given.notation).dump() << '\n';
    } else {
        std::cout << analysis_text(report, given);
    }
    if (keeper) {
        keeper->finish(report);
    }
}

}  // namespace

Command analyse_command() {
    return {"analyse", "Rate the moves of one position", declare_analysis, analyse};
}

}  // namespace zeno::brain
