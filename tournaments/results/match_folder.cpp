#include "tournaments/results/match_folder.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <map>
#include <system_error>
#include <utility>

#include "protocol/files/game_record.hpp"

namespace zeno::tournaments {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t max_results_bytes = std::uint64_t{8} << 30;

fs::path results_path(const fs::path& folder) {
    return folder / "results.json";
}

const fs::path& created_folder(const fs::path& folder) {
    std::error_code error;
    if (fs::create_directories(folder, error); error) {
        protocol::refuse_file("create the folder", folder, error.message());
    }
    return folder;
}

void require_same_settings(const fs::path& folder, const MatchSettings& found,
                           const MatchSettings& wanted) {
    if (const std::optional<std::string> difference = settings_difference(found, wanted)) {
        throw std::runtime_error(fmt::format("{} holds a match with other settings: its {}",
                                             protocol::path_text(folder), *difference));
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

Results read_results(const fs::path& folder) {
    const fs::path path = results_path(folder);
    try {
        return parse_results(protocol::read_file(path, max_results_bytes));
    } catch (const std::logic_error& error) {
        throw std::runtime_error(
            fmt::format("cannot use {}: {}", protocol::path_text(path), error.what()));
    }
}

MatchFolder::MatchFolder(fs::path path, const MatchSettings& settings)
    : path_(std::move(path)),
      standings_(settings),
      lock_(created_folder(path_), protocol::FileLock::IfHeld::refuse) {
    // Writing it afresh puts the tail where we expect it, whatever has happened to the layout.
    std::string text = results_head(settings);
    for (const GameResult& game : earlier_games()) {
        text += results_line(game, standings_.games() == 0);
        standings_.add(game);
    }
    tail_offset_ = static_cast<std::streamoff>(text.size());
    protocol::write_file_atomically(results_path(path_), text += results_tail);
    results_.open(results_path(path_), std::ios::in | std::ios::binary);
}

std::vector<GameResult> MatchFolder::earlier_games() const {
    if (!fs::exists(results_path(path_))) {
        require_no_records(path_);
        return {};
    }
    Results earlier = read_results(path_);
    if (!earlier.games.empty()) {
        require_same_settings(path_, earlier.settings, standings_.settings());
    }
    return std::move(earlier.games);
}

void MatchFolder::add(const GameResult& result, std::string_view psq) {
    // Nothing points to the record yet, so it can do without the cost of a safe replacement.
    const fs::path record = path_ / record_name(result.number);
    if (!(std::ofstream{record, std::ios::binary} << psq << std::flush)) {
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
        fs::path record;
    };
    std::map<int, Found> games;  // In the schedule's order, which a sequential test relies on.
    MatchSettings settings;
    for (const fs::path& source : sources) {
        Results results = read_results(source);
        results.settings.shard = {};
        if (settings.players.empty()) {
            settings = results.settings;
        }
        require_same_settings(source, results.settings, settings);
        for (const GameResult& game : results.games) {
            const fs::path record = source / record_name(game.number);
            if (!fs::exists(record)) {
                throw std::runtime_error(protocol::path_text(record) + " is missing");
            }
            games.try_emplace(game.number, Found{game, record});
        }
    }
    MatchFolder merged{target, settings};
    for (const auto& [number, game] : games) {
        if (!merged.standings().has(number)) {
            merged.add(game.result,
                       protocol::read_file(game.record, protocol::max_text_file_bytes));
        }
    }
    return merged.standings();
}

}  // namespace zeno::tournaments
