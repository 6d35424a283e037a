#include "protocol/records/game_reader.hpp"
#include "protocol/records/game_writer.hpp"
#include "tests/fuzz/refusal.hpp"

namespace zeno::fuzz {
namespace {

using protocol::FileKind;
using protocol::GameRecord;

/// All moves of the tree, with what gives it its shape.
std::string shape_of(const GameRecord& game) {
    std::string shape;
    protocol::walk_tree(game, [&](const protocol::TreeNode& node) {
        shape += protocol::move_name(node.move) + (node.has_later_sibling ? "(" : "") +
                 (node.is_leaf ? ")" : "");
    });
    return shape;
}

void check_game(const GameRecord& game) {
    protocol::require_free_points(game, protocol::Rows::top);
    require(game.times.size() == game.moves.size(), "each move has a time");
    const std::string text = game.black + game.white + game.rule_source;
    require(text == protocol::printable(text), "names are printable");
    protocol::ReadOptions same_size;
    same_size.size = game.size;
    for (const FileKind kind :
         {FileKind::sgf, FileKind::renlib, FileKind::psq, FileKind::move_list}) {
        const auto written = unless_refused([&] {
            return protocol::games_bytes({&game, 1}, kind);
        });
        if (!written) {
            require(kind == FileKind::renlib || kind == FileKind::psq,
                    "SGF and lists hold any game");
            continue;
        }
        const GameRecord copy = protocol::parse_game(written->bytes, "", same_size);
        if (kind == FileKind::sgf || (!game.is_set_up() && game.first == Side::black)) {
            const bool is_tree = kind == FileKind::sgf || kind == FileKind::renlib;
            require(is_tree ? shape_of(copy) == shape_of(game) : copy.moves == game.moves,
                    "a game that is written reads back");
        }
    }
}

/// Whether every game of the file was read.
bool read_records(std::string_view bytes, std::string_view file_name) {
    std::vector<protocol::FoundGame> games;
    bool is_accepted =
        unless_refused([&] {
            return protocol::for_each_game(bytes, file_name, {}, [&](protocol::FoundGame found) {
                games.push_back(std::move(found));
            });
        }).has_value();
    for (const protocol::FoundGame& game : games) {
        require(game.fault == protocol::printable(game.fault), "a fault is one printable line");
        if (game.fault.empty()) {
            check_game(game.record);
        }
        is_accepted = is_accepted && game.fault.empty();
    }
    return is_accepted;
}

}  // namespace

bool piskvork(std::string_view bytes) {
    const bool is_psq = read_records(bytes, ".psq");
    return read_records(bytes, ".rec") || is_psq;
}

bool list(std::string_view bytes) {
    return read_records(bytes, "");
}

bool sgf(std::string_view bytes) {
    return read_records(bytes, ".sgf");
}

bool lib(std::string_view bytes) {
    return read_records(bytes, ".lib");
}

bool pos(std::string_view bytes) {
    return read_records(bytes, ".pos");
}

bool sav(std::string_view bytes) {
    return read_records(bytes, ".sav");
}

bool rif(std::string_view bytes) {
    return read_records(bytes, ".rif");
}

bool playok(std::string_view bytes) {
    return read_records(bytes, ".pgn");
}

}  // namespace zeno::fuzz
