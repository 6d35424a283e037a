#include <stdexcept>

#include "brain/web/bridge/calls.hpp"
#include "protocol/records/game_reader.hpp"
#include "protocol/records/game_writer.hpp"

namespace zeno::web {
namespace {

/// The page takes a moment to build so large a tree.
constexpr std::size_t most_moves_in_tree = 1'000'000;

/// A tree is a list of `[ply, act]` or `[ply, act, comment]`, in the order of `walk_tree`.
Json record_json(const protocol::GameRecord& record) {
    Json json;
    json["start"] = start_json(record);
    Json& tree = json["tree"] = Json::array();
    walk_tree(record, [&](const protocol::TreeNode& node) {
        if (tree.size() == most_moves_in_tree) {
            throw std::invalid_argument("it is over the page's limit of a million moves in a game");
        }
        Json& entry = tree.emplace_back();
        entry.push_back(node.ply);
        entry.push_back(cell_of(node.move, record.size));
        if (!node.comment.empty()) {
            entry.push_back(node.comment);
        }
    });
    Json& details = json["details"];
    details["black"] = record.black;
    details["white"] = record.white;
    details["tags"] = record.tags;
    details["skipped"] = record.skipped;
    details["timedMoves"] = cells_of(record.moves, record.size);
    details["times"] = Json::array();
    for (const std::chrono::milliseconds time : record.times) {
        details["times"].push_back(time.count());
    }
    return json;
}

void add_tree(protocol::GameRecord& record, const Json& call) {
    const Json& tree = call.at("tree");
    Json acts = Json::array();
    for (std::size_t i = 0; i < tree.size(); ++i) {
        const auto ply = tree[i].at(0).get<std::size_t>();
        acts.get_ref<Json::array_t&>().resize(ply);
        acts.push_back(tree[i].at(1));
        const bool has_comment = tree[i].size() > 2;
        if (has_comment || i + 1 == tree.size() || tree[i + 1].at(0).get<std::size_t>() <= ply) {
            record.add_line(GameLine{call.at("start"), acts, rows_at(call)}.record().moves,
                            has_comment ? tree[i][2].get<std::string>() : "");
        }
    }
}

void add_details(protocol::GameRecord& record, const Json& details) {
    record.black = text_at(details, "black");
    record.white = text_at(details, "white");
    details.at("tags").get_to(record.tags);
    details.at("skipped").get_to(record.skipped);
    record.times.resize(record.moves.size());
    // A time belongs to its move only while the main line is the one that was read.
    const Json& times = details.at("times");
    for (std::size_t ply = 0;
         ply < std::min(times.size(), record.moves.size()) &&
         details.at("timedMoves").at(ply) == cell_of(record.moves[ply], record.size);
         ++ply) {
        record.times[ply] = std::chrono::milliseconds{times[ply].get<std::int64_t>()};
    }
    if (const Game game = play_out(record).game; game.is_over()) {
        record.tags.emplace("RE", !game.winner()                 ? "0"
                                  : game.winner() == Side::black ? "B+"
                                                                 : "W+");
    }
}

}  // namespace

Json read_record(const Json& call, std::string_view bytes) {
    protocol::ReadOptions options;
    options.rows = rows_at(call);
    options.encoding = text_at(call, "encoding");
    options.game = call.at("game").get<std::size_t>();
    if (const std::string& size = text_at(call, "size"); !size.empty()) {
        options.size = protocol::parse_size(size);
    }
    const protocol::FoundGame found = pick_game(bytes, text_at(call, "name"), options);
    Json json;
    // One broken game does not bar the way to the file's others.
    if (found.fault.empty()) {
        json["game"] = record_json(found.record);
    }
    json["fault"] = found.fault;
    json["count"] = found.games_in_file;
    json["namesRule"] = found.record.rule.has_value();
    return json;
}

Json read_link(const Json& call) {
    protocol::GameRecord record;
    record.size = protocol::parse_size(text_at(call, "size"));
    record.rule = protocol::parse_rule(text_at(call, "rule"));
    const protocol::Notation notation{protocol::Rows::bottom, record.size};
    record.black_stones = parse_moves(text_at(call, "black"), notation);
    record.white_stones = parse_moves(text_at(call, "white"), notation);
    record.moves = parse_moves_and_passes(text_at(call, "moves"), notation);
    if (std::ssize(record.moves) > 2 * record.size.area()) {
        throw std::invalid_argument("it has too many moves");
    }
    const std::string& first = text_at(call, "first");
    if (first != "black" && first != "white") {
        throw std::invalid_argument("the first to move must be black or white");
    }
    record.first = first == "black" ? Side::black : Side::white;
    require_free_points(record, notation.rows);
    return record_json(record);
}

Json write_record(const Json& call) {
    protocol::GameRecord record = GameLine{call.at("start"), Json::array(), rows_at(call)}.record();
    add_tree(record, call);
    add_details(record, call.at("details"));
    const std::string& format = text_at(call, "format");
    const protocol::FileKind kind = format == "sgf"   ? protocol::FileKind::sgf
                                    : format == "psq" ? protocol::FileKind::psq
                                                      : protocol::FileKind::move_list;
    const protocol::WrittenGames written = protocol::games_bytes({&record, 1}, kind, rows_at(call));
    Json json;
    json["text"] = written.bytes;
    json["lost"] = written.lost;
    return json;
}

}  // namespace zeno::web
