#pragma once

#include "protocol/files/file_kind.hpp"
#include "protocol/records/game_record.hpp"

namespace zeno::protocol {

struct WrittenGames {
    std::string bytes;
    std::set<std::string> lost;  ///< What the format cannot hold, such as "variations".
};

/// One or more games as `psq`, `sgf`, `renlib` or `move_list`. Only SGF keeps several apart: a
/// library merges them into one tree, and the other two take the first. Throws
/// std::invalid_argument if the format cannot hold the moves themselves.
[[nodiscard]] WrittenGames games_bytes(std::span<const GameRecord> games, FileKind kind,
                                       Rows rows = Rows::top);

/// The names and the main line, which must have no pass.
[[nodiscard]] std::string psq_text(const GameRecord& record);

}  // namespace zeno::protocol
