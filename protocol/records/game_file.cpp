#include "protocol/records/game_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <nlohmann/json.hpp>
#include <utility>

#include "protocol/records/formats.hpp"
#include "protocol/text/fields.hpp"

namespace zeno::protocol {
namespace {

namespace fs = std::filesystem;

std::string extension_of(const fs::path& path) {
    return lowered(path_to_utf8(path.extension()));
}

std::optional<Rule> match_rule_in(const fs::path& folder) {
    const fs::path results = folder / "results.json";
    std::optional<Rule> rule;
    if (std::error_code ignored; is_regular_file(results, ignored)) {
        // Read as it streams by, since the list of games may be long or cut short.
        using Json = nlohmann::json;
        std::array<Json, 3> keys;
        const auto watch = [&](int depth, Json::parse_event_t event, const Json& item) {
            if (event == Json::parse_event_t::key && depth <= 2) {
                keys.at(depth) = item;
            } else if (event == Json::parse_event_t::value && depth == 2 && keys[1] == "settings" &&
                       keys[2] == "rule") {
                rule = rule_called(item.dump());
            }
            return depth <= 2 && keys[1] != "games";
        };
        std::ifstream file{results, std::ios::binary};
        [[maybe_unused]] const Json kept = Json::parse(file, watch, false);
    }
    return rule;
}

/// Gives the records of a match the rule that it was played under.
void apply_match_rules(std::span<StoredGame> games) {
    std::map<fs::path, std::optional<Rule>> rules;
    for (StoredGame& game : games) {
        if (game.record.rule || extension_of(game.file) != ".psq") {
            continue;
        }
        const fs::path folder = game.file.parent_path();
        if (!rules.contains(folder)) {
            rules[folder] = match_rule_in(folder);
        }
        game.record.rule = rules[folder];
        game.record.rule_source = game.record.rule ? "the match's results.json" : "";
    }
}

std::string record_bytes(const fs::path& file) {
    return file == "-" ? read_standard_input(max_record_file_bytes)
                       : read_file(file, max_record_file_bytes);
}

std::string source_name(const fs::path& file) {
    return file == "-" ? "standard input" : path_text(file);
}

std::vector<StoredGame> games_of_file(const fs::path& file, const ReadOptions& options) {
    const std::string bytes = record_bytes(file);
    std::vector<StoredGame> games;
    const std::size_t count =
        for_each_game(bytes, path_to_utf8(file.filename()), options, [&](FoundGame found) {
            games.push_back({std::move(found), file});
        });
    for (StoredGame& game : games) {
        game.games_in_file = count;
    }
    return games;
}

std::vector<StoredGame> games_of_folder(const fs::path& folder, ReadOptions options) {
    constexpr std::array<std::string_view, 10> extensions{".psq", ".rec", ".sgf", ".lib", ".pos",
                                                          ".sav", ".rif", ".xml", ".pgn", ".txt"};
    std::set<fs::path> files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator{folder}) {
        if (std::error_code ignored; entry.is_regular_file(ignored) &&
                                     std::ranges::count(extensions, extension_of(entry)) > 0) {
            files.insert(entry.path());
        }
    }
    const std::optional<std::size_t> chosen = std::exchange(options.game, std::nullopt);
    std::vector<StoredGame> games;
    for (const fs::path& file : files) {
        try {
            std::ranges::move(games_of_file(file, options), std::back_inserter(games));
        } catch (const std::exception& error) {
            games.push_back({{{}, error.what()}, file});
        }
    }
    if (games.size() < chosen.value_or(1)) {
        throw std::invalid_argument(games.empty()
                                        ? "it holds no record"
                                        : fmt::format("it holds only {} games", games.size()));
    }
    return chosen ? std::vector{games[*chosen - 1]} : std::move(games);
}

template <typename Reader>
auto naming_file(const fs::path& path, Reader read) {
    try {
        return read();
    } catch (const std::invalid_argument& error) {
        throw std::invalid_argument(source_name(path) + ": " + error.what());
    }
}

}  // namespace

std::string StoredGame::source() const {
    return games_in_file > 1 ? fmt::format("{}, game {}", source_name(file), number)
                             : source_name(file);
}

void StoredGame::require_readable() const {
    if (!fault.empty()) {
        throw std::invalid_argument(source() + ": " + fault);
    }
}

std::vector<StoredGame> read_stored_games(const fs::path& path, const ReadOptions& options) {
    std::vector<StoredGame> games = naming_file(path, [&] {
        std::error_code ignored;
        return is_directory(path, ignored) ? games_of_folder(path, options)
                                           : games_of_file(path, options);
    });
    apply_match_rules(games);
    return games;
}

StoredGame read_stored_game(const fs::path& path, const ReadOptions& options) {
    const auto pick = [&] {
        return pick_game(record_bytes(path), path_to_utf8(path.filename()), options);
    };
    std::error_code ignored;
    StoredGame game = options.game && is_directory(path, ignored)
                          ? read_stored_games(path, options).front()
                          : StoredGame{naming_file(path, pick), path};
    game.require_readable();
    apply_match_rules({&game, 1});
    return game;
}

GameRecord read_game(const fs::path& path, const ReadOptions& options) {
    return read_stored_game(path, options).record;
}

GameRecord read_psq(const fs::path& path) {
    return naming_file(path,
                       [&] { return parse_game(read_file(path, max_single_game_bytes), ".psq"); });
}

FileKind record_kind(const fs::path& path) {
    const std::string extension = extension_of(path);
    return extension == ".sgf"   ? FileKind::sgf
           : extension == ".lib" ? FileKind::renlib
           : extension == ".txt" ? FileKind::move_list
                                 : FileKind::psq;
}

std::string write_games(const fs::path& path, std::span<const GameRecord> games, Rows rows) {
    const WrittenGames written =
        naming_file(path, [&] { return games_bytes(games, record_kind(path), rows); });
    write_file_atomically(path, written.bytes);
    return written.lost.empty() ? ""
                                : fmt::format("{} does not hold: {}.", path_text(path),
                                              fmt::join(written.lost, "; "));
}

}  // namespace zeno::protocol
