#include "brain/commands/position_options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <stdexcept>

#include "protocol/text/board_drawing.hpp"
#include "protocol/text/encoding.hpp"
#include "protocol/text/fields.hpp"

namespace zeno::brain {
namespace {

using protocol::GameRecord;
using protocol::Options;

std::optional<Side> side_to_move_option(const Options& options) {
    if (!options.given("to-move")) {
        return std::nullopt;
    }
    const std::string name = protocol::lowered(options.text("to-move"));
    if (name != "black" && name != "white") {
        throw std::invalid_argument("--to-move must be black or white, not " +
                                    protocol::excerpt(name));
    }
    return name == "black" ? Side::black : Side::white;
}

bool has_typed_stones(const Options& options) {
    return options.given("black") || options.given("white");
}

GameRecord typed_record(const Options& options, const protocol::ReadOptions& reading,
                        Size usual_size = {}) {
    GameRecord record;
    record.size = reading.size.value_or(usual_size);
    const protocol::Notation notation{reading.rows, record.size};
    const auto listed = [&](const char* name) { return options.text_if_given(name).value_or(""); };
    record.black_stones = protocol::parse_moves(listed("black"), notation);
    record.white_stones = protocol::parse_moves(listed("white"), notation);
    if (has_typed_stones(options)) {
        const bool black_leads = record.black_stones.size() == record.white_stones.size() + 1;
        record.first =
            side_to_move_option(options).value_or(black_leads ? Side::white : Side::black);
    }
    for (const Point move : protocol::parse_pasted_moves(listed("moves"), notation)) {
        record.add(move);
    }
    protocol::require_free_points(record, reading.rows);
    protocol::apply_rule_option(record, reading);
    return record;
}

GameRecord loaded_record(const std::string& file, const protocol::ReadOptions& reading) {
    protocol::StoredGame game = protocol::read_stored_game(protocol::path_from_utf8(file), reading);
    if (!reading.game && game.games_in_file > 1) {
        std::cerr << fmt::format("This is the first of {} games; --game picks another.\n",
                                 game.games_in_file);
    }
    if (game.record.moves.empty() && !game.record.is_set_up()) {
        std::cerr << game.source() + " holds no moves, so the board is empty.\n";
    }
    return std::move(game.record);
}

void require_one_source(const Options& options, bool has_file) {
    if (has_file && (has_typed_stones(options) || options.given("moves"))) {
        throw std::invalid_argument("give only one of a file and --moves, --black or --white");
    }
    if (!has_file && options.given("game")) {
        throw std::invalid_argument("--game picks from a file, and none is given");
    }
}

void apply_ply_and_side(GameRecord& record, const Options& options) {
    if (const auto plies = options.integer_if_given("ply", 0, std::ssize(record.moves))) {
        record.truncate(static_cast<std::size_t>(*plies));
    }
    const std::optional<Side> side = side_to_move_option(options);
    if (!side || has_typed_stones(options) || side == record.side_of(record.moves.size())) {
        return;
    }
    if (record.moves.empty()) {
        record.first = *side;
    } else {
        record.add(protocol::pass_move);
    }
}

}  // namespace

void declare_record_options(Options& options) {
    options
        .value("size", "N", "the board: N or WxH, from 5 to 32; by default a record's own, or 15")
        .value("rule", "R",
               "freestyle (0), standard (1), renju (4), caro-overline (8) or caro (9); by default "
               "a record's own, or freestyle")
        .value("rows", "EDGE", "where row 1 is: top or bottom", "top")
        .value("game", "N", "which game of a file with several, from 1")
        .value("encoding", "NAME", "of a file's names and comments, like windows-1251 or gbk");
}

protocol::ReadOptions read_options(const Options& options) {
    protocol::ReadOptions reading;
    if (options.given("size")) {
        reading.size = protocol::parse_size(options.text("size"));
    }
    if (options.given("rule")) {
        reading.rule = protocol::parse_rule(options.text("rule"));
    }
    reading.rows = protocol::parse_rows(options.text("rows"));
    reading.game = options.integer_if_given("game", 1);
    if (options.given("encoding")) {
        reading.encoding = options.text("encoding");
        protocol::require_encoding(reading.encoding);
    }
    return reading;
}

std::vector<protocol::StoredGame> readable_games(const std::filesystem::path& path,
                                                 const protocol::ReadOptions& reading) {
    std::vector<protocol::StoredGame> games = protocol::read_stored_games(path, reading);
    const auto has_fault = [](const protocol::StoredGame& game) { return !game.fault.empty(); };
    if (std::ranges::all_of(games, has_fault)) {
        games.front().require_readable();
    }
    for (const protocol::StoredGame& game : games) {
        if (has_fault(game)) {
            std::cerr << fmt::format("Left out {}: {}\n", game.source(), game.fault);
        }
    }
    std::erase_if(games, has_fault);
    return games;
}

std::vector<std::filesystem::path> files_of(std::span<const protocol::StoredGame> games) {
    std::vector<std::filesystem::path> files;
    for (const protocol::StoredGame& game : games) {
        if (files.empty() || files.back() != game.file) {
            files.push_back(game.file);
        }
    }
    return files;
}

void declare_position_options(Options& options) {
    declare_record_options(options);
    options.value("moves", "MOVES", "the moves so far, like h8i9; one may be a pass")
        .value("load", "FILE", "take the moves from a record; - is standard input")
        .value("ply", "N", "take only the first N moves")
        .value("black", "STONES", "black stones that are on the board at the start, like h8,i9")
        .value("white", "STONES", "white ones")
        .value("to-move", "SIDE", "black or white; with --black or --white, at the start");
}

GameRecord given_record(const Options& options, Size usual_size) {
    const std::optional<std::string> file = options.text_if_given("load");
    require_one_source(options, file.has_value());
    const protocol::ReadOptions reading = read_options(options);
    GameRecord record =
        file ? loaded_record(*file, reading) : typed_record(options, reading, usual_size);
    apply_ply_and_side(record, options);
    return record;
}

std::vector<protocol::StoredGame> given_games(const Options& options,
                                              const std::optional<std::string>& input) {
    require_one_source(options, input.has_value());
    const protocol::ReadOptions reading = read_options(options);
    std::vector<protocol::StoredGame> games(1);
    if (input) {
        games = readable_games(protocol::path_from_utf8(*input), reading);
    } else {
        games.front().record = typed_record(options, reading);
    }
    if (games.size() > 1 && (options.given("ply") || options.given("to-move"))) {
        throw std::invalid_argument("--ply and --to-move need one game; --game picks it");
    }
    apply_ply_and_side(games.front().record, options);
    return games;
}

GivenPosition given_position(const Options& options) {
    return given_position(options, given_record(options));
}

GivenPosition given_position(const Options& options, const GameRecord& record) {
    const protocol::Notation notation{protocol::parse_rows(options.text("rows")), record.size};
    const auto [game, plies] = protocol::play_out(record);
    if (const std::optional<Side> side = game.winner()) {
        const std::string cause =
            game.ending() == Ending::foul
                ? fmt::format("move {} ({}) is a foul, so White has won", plies,
                              protocol::move_name(game.moves().back(), notation))
                : fmt::format("{} has five in a row", protocol::side_name(*side));
        const std::string advice =
            plies > 0 ? fmt::format("; --ply {} stops before that", plies - 1) : "";
        throw std::invalid_argument(fmt::format("the game is over: {}{}", cause, advice));
    }
    return {game.position(), notation, options.given("load") ? protocol::rule_note(record) : "",
            record};
}

}  // namespace zeno::brain
