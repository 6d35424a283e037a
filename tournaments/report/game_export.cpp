#include "tournaments/report/game_export.hpp"

#include <fmt/format.h>

#include <array>
#include <nlohmann/json.hpp>
#include <ostream>

#include "protocol/records/game_writer.hpp"
#include "tournaments/results/match_folder.hpp"
#include "tournaments/training/data/records.hpp"

namespace zeno::tournaments {
namespace {

using Json = nlohmann::ordered_json;

template <typename Visitor>
void for_each_result(const std::filesystem::path& folder, Visitor visit) {
    MatchSettings settings;
    visit_results(folder, {[&](const MatchSettings& found) { settings = found; },
                           [&](const GameResult& game) { visit(settings, game); }});
}

std::string sgf_result(const GameResult& game) {
    if (!game.winner) {
        return "0";
    }
    const bool is_forfeit = is_fault(game.reason) || game.reason == Reason::foul;
    return fmt::format("{}+{}", game.winner == Side::black ? 'B' : 'W',
                       game.reason == Reason::time ? "T"
                       : is_forfeit                ? "F"
                                                   : "");
}

void add_move_comments(protocol::GameRecord& record, const GameResult& game) {
    for (std::size_t ply = 0; ply < record.moves.size(); ++ply) {
        std::string& comment = record.comments[ply];
        comment = static_cast<int>(ply) < game.opening_stones
                      ? "opening"
                      : fmt::format("{} ms", record.times.at(ply).count());
        if (const auto rating = ply < game.ratings.size() ? game.ratings[ply] : std::nullopt) {
            comment += fmt::format(", rating {:+}", *rating);
        }
    }
}

std::string pgn_tag(std::string_view name, std::string_view value) {
    std::string escaped;
    for (const char c : value) {
        escaped.append(c == '"' || c == '\\' ? 1 : 0, '\\') += c;
    }
    return fmt::format("[{} \"{}\"]\n", name, escaped);
}

Json point_json(Point point) {
    return Json::array({point.x, point.y});
}

/// What the lines of a match and of self-play share.
Json game_json(const SelfPlayGame& game, std::size_t opening_stones) {
    Json json{{"version", 1},
              {"number", game.number},
              {"width", game.size.width},
              {"height", game.size.height},
              {"rule", static_cast<int>(game.rule)},
              {"winner", !game.winner                 ? "draw"
                         : game.winner == Side::black ? "black"
                                                      : "white"},
              {"opening_stones", opening_stones},
              {"moves", Json::array()},
              {"ratings", Json::array()}};
    for (const Point move : game.moves_until(game.searches.size())) {
        json["moves"].push_back(point_json(move));
        json["ratings"].push_back(nullptr);
    }
    return json;
}

Json search_json(const SearchRecord& search) {
    const auto name = [](Outcome outcome) {
        return outcome == Outcome::win    ? "win"
               : outcome == Outcome::loss ? "loss"
               : outcome == Outcome::draw ? "draw"
                                          : "open";
    };
    Json moves = Json::array();
    for (const MoveReport& move : search.moves) {
        moves.push_back({{"move", point_json(move.move)},
                         {"rating", move.rating},
                         {"outcome", name(move.outcome)},
                         {"effort", move.effort}});
    }
    return {{"outcome", name(search.outcome)},
            {"is_quick", search.is_quick},
            {"moves", std::move(moves)}};
}

Json self_play_json(const SelfPlayGame& game, bool is_branch) {
    Json json = game_json(game, game.opening.size());
    json["is_branch"] = is_branch;
    json["searches"] = Json::array();
    std::size_t ply = game.opening.size();
    for (const SearchRecord& search : game.searches) {
        json["ratings"][ply++] = search.rating;
        json["searches"].push_back(search_json(search));
    }
    return json;
}

Json match_game_json(const MatchSettings& settings, const GameResult& game,
                     const protocol::GameRecord& record) {
    Json json = game_json({static_cast<std::uint32_t>(game.number),
                           settings.size,
                           settings.rule,
                           record.moves,
                           {},
                           game.winner},
                          game.opening_stones);
    for (std::size_t ply = 0; ply < std::min(game.ratings.size(), record.moves.size()); ++ply) {
        if (const std::optional<int>& rating = game.ratings[ply]) {
            json["ratings"][ply] = *rating;
        }
    }
    json["black"] = game.black.name;
    json["white"] = game.white.name;
    json["reason"] = reason_name(game.reason);
    return json;
}

}  // namespace

void export_sgf(const std::filesystem::path& folder, std::ostream& out) {
    for_each_result(folder, [&](const MatchSettings& settings, const GameResult& game) {
        protocol::GameRecord record =
            find_record(folder, game.number).value_or(protocol::GameRecord{});
        record.size = settings.size;
        record.rule = settings.rule;
        record.black = game.black.name;
        record.white = game.white.name;
        record.tags = {{"GN", fmt::to_string(game.number)},
                       {"GC", std::string{reason_name(game.reason)}},
                       {"RE", sgf_result(game)}};
        add_move_comments(record, game);
        out << protocol::games_bytes({&record, 1}, protocol::FileKind::sgf).bytes;
    });
}

void export_pgn(const std::filesystem::path& folder, std::ostream& out) {
    constexpr std::array results_by_white{"0-1", "1/2-1/2", "1-0"};
    for_each_result(folder, [&](const MatchSettings& settings, const GameResult& game) {
        const char* const result = results_by_white.at(game.half_points(Side::white));
        out << pgn_tag("Event", protocol::game_name(settings.size, settings.rule))
            << pgn_tag("Site", "?") << pgn_tag("Date", R"(????.??.??)")
            << pgn_tag("Round", fmt::to_string(game.number)) << pgn_tag("White", game.white.name)
            << pgn_tag("Black", game.black.name) << pgn_tag("Result", result)
            << pgn_tag("Termination", reason_name(game.reason)) << '\n'
            << result << "\n\n";
    });
}

void export_json_lines(const std::filesystem::path& source, std::ostream& out) {
    if (is_directory(source)) {
        return for_each_result(source, [&](const MatchSettings& settings, const GameResult& game) {
            if (const std::optional<protocol::GameRecord> record =
                    find_record(source, game.number)) {
                out << match_game_json(settings, game, *record) << '\n';
            }
        });
    }
    GameReader reader{source};
    for (std::size_t index = 0; index < reader.count(); ++index) {
        const GameRecord record = reader.read(index);
        out << self_play_json(record.game, false) << '\n';
        for (const SelfPlayGame& branch : record.branches) {
            out << self_play_json(branch, true) << '\n';
        }
    }
}

}  // namespace zeno::tournaments
