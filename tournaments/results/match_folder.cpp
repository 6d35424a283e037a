#include "tournaments/results/match_folder.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <iostream>
#include <map>
#include <system_error>
#include <utility>

#include "protocol/records/game_file.hpp"
#include "tournaments/results/same_match.hpp"

namespace zeno::tournaments {
namespace {

namespace fs = std::filesystem;

const fs::path& created_folder(const fs::path& folder) {
    std::error_code error;
    if (fs::create_directories(folder, error); error) {
        protocol::refuse_file("create the folder", folder, error.message());
    }
    return folder;
}

void require_same_match(const fs::path& folder, const MatchSettings& found,
                        const MatchSettings& wanted) {
    if (const std::optional<std::string> cause = match_mismatch(found, wanted)) {
        throw std::runtime_error(protocol::path_text(folder) + ' ' + *cause);
    }
}

void require_no_records(const fs::path& folder) {
    for (const fs::directory_entry& entry : fs::directory_iterator{folder}) {
        const std::string name = protocol::path_text(entry.path().filename());
        if (name.starts_with("game-") && name.ends_with(".psq")) {
            throw std::runtime_error(
                fmt::format("{} has {} but no results.json: use another folder",
                            protocol::path_text(folder), name));
        }
    }
}

}  // namespace

fs::path results_path(const fs::path& folder) {
    return folder / "results.json";
}

void visit_results(const fs::path& folder, const ResultsVisitor& visitor) {
    const fs::path path = results_path(folder);
    std::ifstream file{path, std::ios::binary};
    if (!file) {
        protocol::refuse_file("read", path, std::generic_category().message(errno));
    }
    try {
        parse_results(file, visitor);
    } catch (const std::logic_error& error) {
        protocol::refuse_file("use", path, error.what());
    } catch (const std::ios::failure& error) {
        protocol::refuse_file("read", path, error.code().message());
    }
}

Results read_results(const fs::path& folder) {
    Results results;
    visit_results(folder, {[&](const MatchSettings& settings) { results.settings = settings; },
                           [&](GameResult game) { results.games.push_back(std::move(game)); }});
    return results;
}

std::optional<MatchSettings> settings_in_use(const fs::path& folder) {
    struct HasGame : std::exception {};  // Spares reading the other games.
    if (std::error_code ignored; !exists(results_path(folder), ignored)) {
        return std::nullopt;
    }
    MatchSettings found;
    try {
        visit_results(folder, {[&](const MatchSettings& settings) { found = settings; },
                               [](const GameResult&) { throw HasGame{}; }});
    } catch (const HasGame&) {
        return found;
    }
    return std::nullopt;
}

std::optional<protocol::GameRecord> find_record(const fs::path& folder, int number) {
    try {
        return protocol::read_psq(folder / record_name(number));
    } catch (const std::exception& error) {
        std::cerr << fmt::format("Warning: game {} goes without its moves: {}\n", number,
                                 error.what());
        return std::nullopt;
    }
}

MatchFolder::MatchFolder(fs::path path, const MatchSettings& settings)
    : path_(std::move(path)),
      standings_(settings),
      lock_(created_folder(path_), protocol::FileLock::IfHeld::refuse) {
    // Writing it afresh puts the tail where we expect it, whatever has happened to the layout.
    protocol::write_file_atomically(results_path(path_), [&](std::ostream& out) {
        out << results_head(settings);
        copy_earlier_games(out);
        tail_offset_ = out.tellp();
        out << results_tail;
    });
    results_.open(results_path(path_), std::ios::in | std::ios::binary);
}

void MatchFolder::copy_earlier_games(std::ostream& out) {
    if (!fs::exists(results_path(path_))) {
        return require_no_records(path_);
    }
    MatchSettings found;
    visit_results(path_, {[&](const MatchSettings& settings) { found = settings; },
                          [&](const GameResult& game) {
                              if (standings_.games() == 0) {
                                  require_same_match(path_, found, standings_.settings());
                              }
                              out << results_line(game, standings_.games() == 0);
                              standings_.add(game);
                          }});
}

void MatchFolder::add(const GameResult& result, std::string_view psq) {
    // Nothing points to the record yet, so it can do without the cost of a safe replacement.
    const fs::path record = path_ / record_name(result.number);
    if (!psq.empty() && !(std::ofstream{record, std::ios::binary} << psq << std::flush)) {
        protocol::refuse_file("write", record, std::generic_category().message(errno));
    }
    const std::string line = results_line(result, standings_.games() == 0);
    results_.seekp(tail_offset_);
    if (!(results_ << line + std::string{results_tail} << std::flush)) {
        protocol::refuse_file("write", results_path(path_), std::generic_category().message(errno));
    }
    tail_offset_ += static_cast<std::streamoff>(line.size());
    standings_.add(result);
}

Standings merge_folders(const std::vector<fs::path>& sources, const fs::path& target) {
    struct Found {
        GameResult result;
        const fs::path* folder;
    };
    std::map<int, Found> games;  // In the schedule's order, which a sequential test relies on.
    std::optional<MatchSettings> settings;
    for (const fs::path& source : sources) {
        Results results = read_results(source);
        if (!settings) {
            settings = results.settings;
        }
        align_shards(*settings, results.settings);
        require_same_match(source, results.settings, *settings);
        require_same_match(sources.front(), *settings, results.settings);
        for (const GameResult& game : results.games) {
            const auto [found, is_new] = games.try_emplace(game.number, Found{game, &source});
            if (!is_new && !exists(*found->second.folder / record_name(game.number))) {
                found->second = {game, &source};
            }
        }
    }
    if (std::optional<MatchSettings> earlier = settings_in_use(target)) {
        align_shards(*earlier, settings.value());
    }
    MatchFolder merged{target, settings.value()};
    for (const auto& [number, game] : games) {
        if (!merged.standings().has(number)) {
            const std::optional<protocol::GameRecord> record = find_record(*game.folder, number);
            merged.add(game.result, record ? protocol::psq_text(*record) : "");
        }
    }
    return merged.standings();
}

}  // namespace zeno::tournaments
