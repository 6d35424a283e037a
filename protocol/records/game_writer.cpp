#include "protocol/records/game_writer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "protocol/records/formats.hpp"

namespace zeno::protocol {
namespace {

/// Moves that make the record's starting position from an empty board, with Black first.
std::vector<Point> moves_to_start(const GameRecord& record) {
    std::vector<Point> moves;
    const std::size_t pairs = std::max(record.black_stones.size(), record.white_stones.size());
    for (std::size_t i = 0; i < pairs; ++i) {
        moves.push_back(i < record.black_stones.size() ? record.black_stones[i] : pass_move);
        moves.push_back(i < record.white_stones.size() ? record.white_stones[i] : pass_move);
    }
    if (record.first == Side::white && !moves.empty() && moves.back() == pass_move) {
        moves.pop_back();
    } else if (record.first == Side::white) {
        moves.push_back(pass_move);
    }
    return moves;
}

/// For the formats that always start from an empty board.
GameRecord with_stones_as_moves(GameRecord record) {
    const std::vector<Point> start = moves_to_start(record);
    record.times.resize(record.moves.size());
    record.times.insert(record.times.begin(), start.size(), {});
    record.moves.insert(record.moves.begin(), start.begin(), start.end());
    std::map<std::size_t, std::string> comments;
    for (auto& [index, text] : record.comments) {
        comments[index + start.size()] = std::move(text);
    }
    record.comments = std::move(comments);
    for (MoveLine& variation : record.variations) {
        variation.branch += start.size();
    }
    return record;
}

GameRecord merged_library(std::span<const GameRecord> games) {
    if (std::ranges::any_of(games,
                            [](const GameRecord& game) { return game.size != renlib_board; })) {
        throw std::invalid_argument("a RenLib library holds only the 15x15 board");
    }
    GameRecord library = with_stones_as_moves(games.front());
    for (const GameRecord& game : games.subspan(1)) {
        if (const auto comment = game.tags.find("C"); comment != game.tags.end()) {
            library.tags["C"] += '\n' + comment->second;
        }
        std::vector<Point> line;
        walk_tree(with_stones_as_moves(game), [&](const TreeNode& node) {
            line.resize(node.ply);
            line.push_back(node.move);
            if (node.is_leaf || !node.comment.empty()) {
                library.add_line(line, node.comment);
            }
        });
    }
    return library;
}

void note_losses(const GameRecord& game, FileKind kind, std::set<std::string>& lost) {
    const auto note = [&](bool is_lost, const char* what) {
        if (is_lost) {
            lost.insert(what);
        }
    };
    lost.insert(game.skipped.begin(), game.skipped.end());
    const bool is_timed =
        std::ranges::any_of(game.times, [](auto time) { return time.count() != 0; });
    note(is_timed && kind != FileKind::psq, "the times of the moves");
    if (kind == FileKind::sgf) {
        return;
    }
    const bool is_one_line = kind != FileKind::renlib;
    note(is_one_line && !game.variations.empty(), "variations");
    note(is_one_line && (!game.comments.empty() || game.tags.contains("C")), "comments");
    note(kind != FileKind::psq && !(game.black.empty() && game.white.empty()),
         "the players' names");
    note(kind == FileKind::move_list && game.size != Size{}, "the board's size");
    note(game.rule.value_or(Rule::freestyle) != Rule::freestyle, "the rule");
    note(game.tags.contains("RE"), "the result");
    note(game.tags.size() > game.tags.count("RE") + game.tags.count("C"), "the event's details");
    note(game.is_set_up() || game.first == Side::white, "the set-up position, which became moves");
}

}  // namespace

WrittenGames games_bytes(std::span<const GameRecord> games, FileKind kind, Rows rows) {
    if (games.empty()) {
        throw std::invalid_argument("there is no game to write");
    }
    WrittenGames written;
    if (games.size() > 1 && kind == FileKind::renlib) {
        written.lost.insert("separate games, which became one tree");
    } else if (games.size() > 1 && kind != FileKind::sgf) {
        written.lost.insert("the games after the first (--game picks another)");
        games = games.first(1);
    }
    for (const GameRecord& game : games) {
        note_losses(game, kind, written.lost);
        written.bytes += kind == FileKind::sgf ? sgf_text(game) : "";
    }
    if (kind == FileKind::renlib) {
        written.bytes = renlib_bytes(merged_library(games));
    } else if (kind != FileKind::sgf) {
        const GameRecord game = with_stones_as_moves(games.front());
        if (kind == FileKind::psq && std::ranges::count(game.moves, pass_move) > 0) {
            throw std::invalid_argument(
                "Piskvork's format cannot hold a pass, or stones that do not alternate; use .sgf");
        }
        written.bytes = kind == FileKind::psq ? psq_text(game)
                        : game.moves.empty()
                            ? "# No moves\n"
                            : move_names(game.moves, " ", {rows, game.size}) + '\n';
    }
    return written;
}

}  // namespace zeno::protocol
