#pragma once

#include <filesystem>
#include <iosfwd>

namespace zeno::tournaments {

// Each writes the games of a match's folder, in the order of its results.

/// With each move's time and rating as its comment.
void export_sgf(const std::filesystem::path& folder, std::ostream& out);
/// The players and results without the moves, for the rating programs of chess.
void export_pgn(const std::filesystem::path& folder, std::ostream& out);
/// `source` may also be a file that `selfplay` wrote.
void export_json_lines(const std::filesystem::path& source, std::ostream& out);

}  // namespace zeno::tournaments
