#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "protocol/files/game_record.hpp"

namespace zeno::protocol {

/// A `.psq` or `.rec` record, or a list of moves like `h8 i9` or of 0-based `x,y` lines. The
/// `extension` decides if it is one of the two, and else the content. Only `.psq` names its board:
/// without `size`, that of `.rec` is 20x20 and that of a list 15x15.
///
/// Throws std::invalid_argument with the line's number and the cause.
[[nodiscard]] GameRecord parse_game(const std::vector<TextLine>& lines, std::string_view extension,
                                    std::optional<Size> size = {});
[[nodiscard]] GameRecord read_game(const std::filesystem::path& path,
                                   std::optional<Size> size = {});

}  // namespace zeno::protocol
