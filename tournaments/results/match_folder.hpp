#pragma once

#include <filesystem>
#include <fstream>
#include <string_view>
#include <vector>

#include "protocol/files/file_lock.hpp"
#include "tournaments/match/standings.hpp"
#include "tournaments/results/results_json.hpp"

namespace zeno::tournaments {

/// The results.json of a folder. A refusal names the file.
[[nodiscard]] Results read_results(const std::filesystem::path& folder);

/// A match's folder, open for adding games. A game counts once its line is in results.json, and
/// its record is complete before that, so a run may be killed at any instant.
class MatchFolder {
public:
    /// Creates the folder, or takes up the games in it. Throws std::runtime_error, with nothing
    /// changed, if they were played with other settings or another run has the folder.
    MatchFolder(std::filesystem::path path, const MatchSettings& settings);

    [[nodiscard]] const Standings& standings() const { return standings_; }
    void add(const GameResult& result, std::string_view psq);

private:
    [[nodiscard]] std::vector<GameResult> earlier_games() const;

    std::filesystem::path path_;
    Standings standings_;
    protocol::FileLock lock_;
    std::ofstream results_;
    std::streamoff tail_offset_ = 0;
};

/// Copies the games of the sources into `target`, which may hold some already, each game once.
/// Throws before it writes anything if the settings differ in more than the shard.
[[nodiscard]] Standings merge_folders(const std::vector<std::filesystem::path>& sources,
                                      const std::filesystem::path& target);

}  // namespace zeno::tournaments
