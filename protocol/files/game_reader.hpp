#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "protocol/files/game_record.hpp"

namespace zeno::protocol {

/// What the user says about a record. It overrides what the record says.
struct ReadOptions {
    std::optional<Size> size;
    std::optional<Rule> rule;
    Rows rows = Rows::top;            ///< For lists of moves; other formats fix their own.
    std::optional<std::size_t> game;  ///< From 1.
};

/// Gives the record the rule of the options, if they have one.
void settle_rule(GameRecord& record, const ReadOptions& options);

/// A `.psq` or `.rec` record, or a list of moves like `h8 i9` or of 0-based `x,y` lines. The
/// `extension` decides if it is one of the two, and else the content. Only `.psq` names its board:
/// without `size`, that of `.rec` is 20x20 and that of a list 15x15.
///
/// Throws std::invalid_argument with the line's number and the cause.
[[nodiscard]] GameRecord parse_game(const std::vector<TextLine>& lines, std::string_view extension,
                                    const ReadOptions& options = {});
[[nodiscard]] GameRecord read_game(const std::filesystem::path& path,
                                   const ReadOptions& options = {});

}  // namespace zeno::protocol
