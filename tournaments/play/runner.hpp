#pragma once

#include <atomic>
#include <filesystem>

#include "tournaments/openings/opening_book.hpp"
#include "tournaments/results/match_folder.hpp"

namespace zeno::tournaments {

/// What may differ between two runs of one match.
struct RunOptions {
    int concurrency = 1;
    std::filesystem::path log;
};

/// Plays the games that the folder lacks, and shows the progress. It returns when they are played,
/// when a sequential test is over, or soon after `interrupted` is set. It throws if an engine
/// cannot start.
void run_match(MatchFolder& folder, const OpeningBook& book, const RunOptions& options,
               const std::atomic<bool>& interrupted);

}  // namespace zeno::tournaments
