#pragma once

#include "protocol/records/game_file.hpp"
#include "protocol/support/options.hpp"

namespace zeno::brain {

/// How a record is read: `--size`, `--rule`, `--rows`, `--game` and `--encoding`.
void declare_record_options(protocol::Options& options);
[[nodiscard]] protocol::ReadOptions read_options(const protocol::Options& options);

/// The games of a file or folder. Those that cannot be read are named on standard error and left
/// out, unless no other is left: then the first is refused.
[[nodiscard]] std::vector<protocol::StoredGame> readable_games(
    const std::filesystem::path& path, const protocol::ReadOptions& reading);

/// The files that the games come from.
[[nodiscard]] std::vector<std::filesystem::path> files_of(
    std::span<const protocol::StoredGame> games);

/// The options of a record, and `--moves`, `--load`, `--ply`, `--black`, `--white` and `--to-move`.
void declare_position_options(protocol::Options& options);
/// The game that the options give. Its moves are on free points, but may go on past its end.
[[nodiscard]] protocol::GameRecord given_record(const protocol::Options& options,
                                                Size usual_size = {});
/// All readable games of a file or folder, or without one the game that is typed.
[[nodiscard]] std::vector<protocol::StoredGame> given_games(
    const protocol::Options& options, const std::optional<std::string>& input);

struct GivenPosition {
    Position position;
    protocol::Notation notation;  ///< For all output.
    /// "renju, by the file's RU" for a position from a file, and else empty.
    std::string rule_note;
    protocol::GameRecord record;
};

/// The position after the last move. Refuses a game that a five or a foul has ended.
[[nodiscard]] GivenPosition given_position(const protocol::Options& options);
/// The same for a record that the options have given.
[[nodiscard]] GivenPosition given_position(const protocol::Options& options,
                                           const protocol::GameRecord& record);

}  // namespace zeno::brain
