#pragma once

#include <filesystem>
#include <fstream>
#include <optional>
#include <string_view>
#include <vector>

#include "protocol/files/file_lock.hpp"
#include "protocol/records/game_record.hpp"
#include "tournaments/match/standings.hpp"
#include "tournaments/results/results_json.hpp"

namespace zeno::tournaments {

[[nodiscard]] std::filesystem::path results_path(const std::filesystem::path& folder);

// These read the results.json of a folder. A refusal names the file.
void visit_results(const std::filesystem::path& folder, const ResultsVisitor& visitor);
[[nodiscard]] Results read_results(const std::filesystem::path& folder);
/// Nothing for a folder without games, which any match may take.
[[nodiscard]] std::optional<MatchSettings> settings_in_use(const std::filesystem::path& folder);

/// A game's moves. If its file is missing or damaged, nothing, and a warning on standard error.
[[nodiscard]] std::optional<protocol::GameRecord> find_record(const std::filesystem::path& folder,
                                                              int number);

/// A match's folder, open for adding games. A game counts once its line is in results.json, and
/// its record is complete before that, so a run may be killed at any instant.
class MatchFolder {
public:
    /// Creates the folder, or takes up the games in it. Throws std::runtime_error, with nothing
    /// changed, if they belong to another match or another run has the folder.
    MatchFolder(std::filesystem::path path, const MatchSettings& settings);

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] const Standings& standings() const { return standings_; }
    /// `psq` is empty if the record is lost.
    void add(const GameResult& result, std::string_view psq);

private:
    void copy_earlier_games(std::ostream& out);

    std::filesystem::path path_;
    Standings standings_;
    protocol::FileLock lock_;
    std::ofstream results_;
    std::streamoff tail_offset_ = 0;
};

/// Copies the games of the sources into `target`, which may hold some already, each game once.
/// Throws before it writes anything if they are not shards of one match.
[[nodiscard]] Standings merge_folders(const std::vector<std::filesystem::path>& sources,
                                      const std::filesystem::path& target);

}  // namespace zeno::tournaments
