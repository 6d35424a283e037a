#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <nlohmann/json.hpp>

#include "brain/commands/book_keeper.hpp"
#include "brain/commands/command.hpp"
#include "brain/commands/live_text.hpp"
#include "brain/commands/position_options.hpp"
#include "core/player/best_moves.hpp"
#include "protocol/files/file_io.hpp"
#include "protocol/support/interrupt.hpp"
#include "protocol/text/board_drawing.hpp"
#include "protocol/text/notation.hpp"
#include "protocol/text/report_text.hpp"

namespace zeno::brain {
namespace {

using std::chrono::milliseconds;

constexpr milliseconds default_analysis_time{1000};
constexpr milliseconds display_interval{250};
/// A crash or a power cut loses no more of a long run than this.
constexpr std::chrono::minutes book_interval{1};

void declare_analysis(Options& options) {
    declare_position_options(options);
    options.value("time-ms", "T", "think for T milliseconds; 1000 if no limit is given")
        .value("nodes", "N", "build N positions; with one thread the result repeats exactly")
        .value("lines", "N", "search the N best moves with equal care", "1")
        .value("book", "FILE", "go on from this book, if it exists, and add to it")
        .flag("json", "print JSON");
}

std::string_view given_opening_name(const GivenPosition& given) {
    return given.record.is_set_up() ? "" : opening_name(given.record.size, given.record.moves);
}

nlohmann::ordered_json analysis_json(const Analysis& analysis, std::uint64_t key,
                                     const GivenPosition& given) {
    using Json = nlohmann::ordered_json;
    const Report& report = analysis.report;
    const auto names = [&](const std::vector<Point>& line) {
        Json list = Json::array();
        for (const Point move : line) {
            list.push_back(protocol::move_name(move, given.notation));
        }
        return list;
    };
    Json moves = Json::array();
    for (const MoveReport& move : report.moves) {
        Json entry{{"move", protocol::move_name(move.move, given.notation)},
                   {"rating", move.rating},
                   {"effort", move.effort},
                   {"chance", protocol::win_chance(move.rating)}};
        if (moves.size() < analysis.lines.size()) {
            entry["line"] = names(analysis.lines[moves.size()]);
        }
        moves.push_back(std::move(entry));
    }
    const std::string_view opening = given_opening_name(given);
    return {{"version", 1},
            {"best", moves.empty() ? Json{} : moves.front()["move"]},
            {"key", fmt::format("{:016x}", key)},
            {"rule", protocol::rule_name(given.position.rule())},
            {"rule_source", protocol::rule_reason(given.record)},
            {"opening", opening.empty() ? Json{} : Json(opening)},
            {"outcome", protocol::outcome_name(report.outcome)},
            {"rating", report.rating},
            {"plies", report.plies},
            {"main_line", names(report.main_line)},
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

std::string moves_and_counts(const Analysis& analysis, const GivenPosition& given) {
    const Report& report = analysis.report;
    return fmt::format(
        "{}\n{}\n{} positions and {} probe nodes in {} ms; the table is {:.1f}% full.\n",
        protocol::move_table(
            report.moves, given.notation,
            std::span{analysis.lines}.first(analysis.lines.size() > 1 ? analysis.lines.size() : 0)),
        conclusion(report, given.position.side_to_move(), given.notation), report.positions,
        report.probe_nodes, report.elapsed / milliseconds{1}, protocol::percent_full(report.table));
}

std::string analysis_text(const Analysis& analysis, const GivenPosition& given) {
    const Report& report = analysis.report;
    const Position& position = given.position;
    const protocol::Notation notation = given.notation;
    if (report.moves.empty()) {
        return protocol::draw_board(position, {}, notation.rows) + "\nThe board is full: a draw.\n";
    }
    const Point best = report.moves.front().move;
    const std::string_view opening = given_opening_name(given);
    return fmt::format(
        "{}\n{} to move, {}{}. Best: {}\n\n{}", protocol::draw_board(position, best, notation.rows),
        protocol::side_name(position.side_to_move()),
        given.rule_note.empty() ? protocol::rule_name(position.rule()) : given.rule_note,
        opening.empty() ? "" : fmt::format(", {} opening", opening),
        protocol::move_name(best, notation), moves_and_counts(analysis, given));
}

Analysis search_and_show(Engine& engine, const GivenPosition& given, Limits limits, int lines,
                         std::optional<BookKeeper>& keeper) {
    LiveText live;
    Clock::time_point next_save = Clock::now() + book_interval;
    limits.progress_interval = display_interval;
    return best_moves(engine, given.position, limits, lines, [&](const Analysis& so_far) {
        live.show(moves_and_counts(so_far, given));
        if (keeper && Clock::now() >= next_save) {
            keeper->save(so_far.report);
            next_save = Clock::now() + book_interval;
        }
    });
}

void analyse(const Options& options) {
    const GivenPosition given = given_position(options);
    const Position& position = given.position;
    Limits limits = analysis_limits(options, default_analysis_time);
    const auto lines = static_cast<int>(options.integer("lines", 1, max_cells));
    limits.starts_with_fours = true;
    limits.probes_quietly = true;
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
    }
    const Analysis analysis = search_and_show(engine, given, limits, lines, keeper);
    const Report& report = analysis.report;
    if (keeper) {
        keeper->save(report);
    }
    if (options.given("json")) {
        std::cout << analysis_json(analysis, engine.key(), given).dump() << '\n';
    } else {
        std::cout << analysis_text(analysis, given);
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
