#pragma once

#include <filesystem>

#include "protocol/files/file_io.hpp"
#include "protocol/records/game_reader.hpp"
#include "protocol/records/game_writer.hpp"

// Records on disk. Each refusal names the file, and the path `-` is standard input.
namespace zeno::protocol {

struct StoredGame : FoundGame {
    std::filesystem::path file;

    /// `games.sgf, game 2`, or only the file if it holds no other.
    [[nodiscard]] std::string source() const;
    /// Throws std::invalid_argument with the source and the fault, if there is one.
    void require_readable() const;
};

/// The games of a file, or of the records in and below a folder, or only `options.game` of them. A
/// game that names no rule gets that of a match's `results.json` beside it.
[[nodiscard]] std::vector<StoredGame> read_stored_games(const std::filesystem::path& path,
                                                        const ReadOptions& options = {});
/// The game that the options pick, or else the first.
[[nodiscard]] StoredGame read_stored_game(const std::filesystem::path& path,
                                          const ReadOptions& options = {});
[[nodiscard]] GameRecord read_game(const std::filesystem::path& path,
                                   const ReadOptions& options = {});
/// For a caller that knows the rule: it looks at no `results.json`.
[[nodiscard]] GameRecord read_psq(const std::filesystem::path& path);

/// By the extension `.sgf`, `.lib` or `.txt`, and Piskvork's format for any other.
[[nodiscard]] FileKind record_kind(const std::filesystem::path& path);
/// Writes in the format of `record_kind`. Returns a sentence on what was left out, if anything was.
std::string write_games(const std::filesystem::path& path, std::span<const GameRecord> games,
                        Rows rows = Rows::top);

}  // namespace zeno::protocol
