#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iostream>
#include <nlohmann/json.hpp>

#include "brain/commands/command.hpp"
#include "brain/commands/position_options.hpp"
#include "core/player/book_lines.hpp"
#include "core/player/budget.hpp"
#include "protocol/files/book_file.hpp"
#include "protocol/files/file_lock.hpp"
#include "protocol/support/interrupt.hpp"
#include "protocol/support/progress_bar.hpp"
#include "protocol/text/board_drawing.hpp"
#include "protocol/text/fields.hpp"
#include "protocol/text/report_text.hpp"

namespace zeno::brain {
namespace {

void declare_book(Options& options) {
    declare_position_options(options);
    options.with_operands()
        .flag("json", "show: print JSON")
        .value("out", "FILE", "merge: the book to add to; export: the .sgf or .lib to write")
        .value("min-effort", "N", "export: leave out side moves with less effort", "100")
        .flag("force", "export: replace a file of another kind")
        .value("time-ms", "T", "grow: for T milliseconds", "60000")
        .value("nodes", "N", "grow: positions for each analysis; by default a fiftieth of the run");
}

std::filesystem::path only_book(const Options& options) {
    if (options.operands().size() != 2) {
        throw std::invalid_argument(
            fmt::format("book {} needs one book", options.operands().front()));
    }
    return protocol::path_from_utf8(options.operands().back());
}

/// The board and the rule are the book's, unless the options or a record name others.
GivenPosition position_in(const BookSource& book, const Options& options) {
    protocol::GameRecord record = given_record(options, book.size());
    record.rule = record.rule.value_or(book.rule());
    GivenPosition given = given_position(options, record);
    protocol::require_fit(book, only_book(options), given.position);
    return given;
}

void show_book(const Options& options) {
    const auto book = protocol::open_book(only_book(options));
    const GivenPosition given = position_in(*book, options);
    const std::vector<MoveReport> moves = book->moves(given.position);
    if (options.given("json")) {
        nlohmann::ordered_json list = nlohmann::ordered_json::array();
        for (const MoveReport& move : moves) {
            list.push_back({{"move", protocol::move_name(move.move, given.notation)},
                            {"rating", move.rating},
                            {"effort", move.effort},
                            {"chance", protocol::win_chance(move.rating)}});
        }
        std::cout << nlohmann::ordered_json{{"version", 1},
                                            {"positions", book->count()},
                                            {"moves", list}}
                         .dump()
                  << '\n';
        return;
    }
    std::cout << fmt::format("{}\nThe book has {} positions of {}. {} is to move.\n\n{}",
                             protocol::draw_board(given.position, {}, given.notation.rows),
                             book->count(), protocol::game_name(book->size(), book->rule()),
                             protocol::side_name(given.position.side_to_move()),
                             moves.empty()
                                 ? "It has no move here.\n"
                                 : protocol::move_table(moves, given.notation, {}, moves.size()));
}

void merge_books(const Options& options) {
    const std::filesystem::path out = protocol::path_from_utf8(options.text("out"));
    if (options.operands().size() < 2) {
        throw std::invalid_argument("book merge needs the books to join");
    }
    protocol::require_replaceable(out, protocol::FileKind::book, false);
    const protocol::FileLock lock{out, protocol::FileLock::IfHeld::wait};
    std::vector<std::filesystem::path> paths;
    std::ranges::transform(std::span{options.operands()}.subspan(1), std::back_inserter(paths),
                           protocol::path_from_utf8);
    if (exists(out) && !is_empty(out)) {
        paths.insert(paths.begin(), out);
    }
    std::optional<Book> merged;
    for (const std::filesystem::path& path : paths) {
        const auto book = protocol::open_book(path);
        if (!merged) {
            merged.emplace(book->size(), book->rule());
        }
        protocol::require_fit(*book, path, {merged->size(), merged->rule()});
        std::vector<Book::Record> records;
        records.reserve(book->count());
        book->for_each([&](const Book::Record& record) { records.push_back(record); });
        merged->add(std::move(records));
    }
    protocol::write_book(out, *merged);
    std::cout << fmt::format("{} has {} positions.\n", protocol::path_text(out), merged->count());
}

void export_book(const Options& options) {
    const std::filesystem::path out = protocol::path_from_utf8(options.text("out"));
    const protocol::FileKind kind = protocol::record_kind(out);
    if (kind != protocol::FileKind::sgf && kind != protocol::FileKind::renlib) {
        protocol::refuse_file("write", out, "its name must end in .sgf or .lib");
    }
    protocol::require_replaceable(out, kind, options.given("force"), {only_book(options)});
    const auto book = protocol::open_book(only_book(options));
    const GivenPosition given = position_in(*book, options);
    protocol::GameRecord record = given.record;
    record.times.clear();
    record.variations.clear();
    const std::size_t given_moves = record.moves.size();
    std::vector<Point> moves = record.moves;
    std::size_t count = 0;
    walk_book(*book, given.position, options.integer("min-effort", 0),
              [&](std::span<const Point> line, const MoveReport& move) {
                  moves.resize(given_moves);
                  moves.insert(moves.end(), line.begin(), line.end());
                  record.add_line(
                      moves,
                      fmt::format("{}, rating {}, effort {}", protocol::chance_text(move.rating),
                                  protocol::rating_text(move.rating, move.outcome, move.plies),
                                  move.effort));
                  ++count;
              });
    if (count == 0) {
        throw std::invalid_argument(
            "the book has no move in this position; --moves names the one that it starts from");
    }
    const std::string lost = protocol::write_games(out, {&record, 1}, given.notation.rows);
    std::cout << fmt::format("Wrote {} moves to {}.{}{}\n", count, protocol::path_text(out),
                             lost.empty() ? "" : "\n", lost);
}

/// The analysis, without the positions that a few microseconds would build again. They would soon
/// fill the book, and each save rewrites it.
Book worth_keeping(const Engine& engine, const Position& position, const Report& report) {
    constexpr std::uint64_t part_of_effort = 2000;
    Book all{position.size(), position.rule()};
    engine.record(all, report);
    std::vector<Book::Record> records;
    std::ranges::copy_if(
        all.records(), std::back_inserter(records), [&](const Book::Record& record) {
            return record.choice != no_cell ||
                   record.entry.effort >= report.positions / part_of_effort ||
                   (report.outcome != Outcome::open && record.entry.score.is_proved());
        });
    Book kept{position.size(), position.rule()};
    kept.add(std::move(records));
    return kept;
}

void grow_book(const Options& options) {
    using std::chrono::seconds;
    constexpr std::uint64_t analyses_by_default = 50;
    constexpr std::uint64_t fewest_positions = 1000;
    constexpr std::uint64_t most_positions = 1'000'000;
    const std::filesystem::path path = only_book(options);
    protocol::require_replaceable(path, protocol::FileKind::book, false);
    const GivenPosition given =
        exists(path) ? position_in(*protocol::open_book(path), options) : given_position(options);
    Settings settings = engine_settings(options);
    settings.memory_bytes -= settings.memory_bytes / 4;  // For `Engine::record`.
    const std::chrono::milliseconds time{
        options.integer("time-ms", 0, std::numeric_limits<int>::max())};
    Limits limits;
    limits.time = TimeBudget{time, time};
    limits.positions = options.integer_if_given("nodes", 1)
                           .value_or(std::clamp(expected_positions(limits) / analyses_by_default,
                                                fewest_positions, most_positions));
    limits.hurry_only_move = false;
    limits.stop = &protocol::catch_interrupts();
    protocol::add_to_book(path, Book{given.position.size(), given.position.rule()}, given.position);

    Engine engine{settings};
    BookFrontier frontier{given.position, *limits.positions / 2};
    protocol::ProgressBar bar{"s",
                              static_cast<std::uint64_t>(std::chrono::ceil<seconds>(time).count())};
    int analysed = 0;
    for (; !*limits.stop && Clock::now() < limits.start + time; ++analysed) {
        // It is closed before the save, because Windows cannot replace an open file.
        auto book = protocol::open_book(path);
        const std::optional<std::vector<Point>> line = frontier.next(*book);
        if (!line) {
            bar.note("The book has no open line from this position.");
            break;
        }
        Position position = given.position;
        std::ranges::for_each(*line, [&](Point move) { position.play(move); });
        engine.set_position(position);
        static_cast<void>(engine.consult(*book, limits));
        book.reset();
        const auto show_progress = [&](const Report& /*report*/) {
            bar.update(
                std::min<std::int64_t>((Clock::now() - limits.start) / seconds{1},
                                       time / seconds{1}),
                fmt::format("{} analysed, now {}", analysed,
                            line->empty() ? "the start"
                                          : protocol::move_names(*line, " ", given.notation)));
        };
        limits.on_progress = show_progress;
        show_progress({});
        protocol::add_to_book(path, worth_keeping(engine, position, engine.think(limits)),
                              position);
    }
    bar.erase();
    std::cout << fmt::format("Analysed {} positions. {} has {}.\n", analysed,
                             protocol::path_text(path), protocol::open_book(path)->count());
}

void run_book(const Options& options) {
    using Action = std::pair<std::string_view, void (*)(const Options&)>;
    constexpr std::array<Action, 4> actions{{{"show", show_book},
                                             {"merge", merge_books},
                                             {"export", export_book},
                                             {"grow", grow_book}}};
    const std::string name = options.operands().empty() ? "" : options.operands().front();
    const auto* action = std::ranges::find(actions, name, &Action::first);
    if (action == actions.end()) {
        throw std::invalid_argument("book needs show, merge, export or grow" +
                                    (name.empty() ? "" : ", not " + protocol::excerpt(name)));
    }
    action->second(options);
}

}  // namespace

Command book_command() {
    return {"book", "List a position's moves in a book, join books, export one, or extend it",
            declare_book, run_book, "show|merge|export|grow BOOK..."};
}

}  // namespace zeno::brain
