#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "core/position/types.hpp"
#include "protocol/files/text_file.hpp"
#include "protocol/text/notation.hpp"

namespace zeno::protocol {

/// Moves in playing order, Black first.
using OpeningMoves = std::vector<Point>;

enum class OpeningFormat : std::uint8_t {
    offset,  ///< Gomocup's: `0,0, 1,1`, from the centre.
    moves,   ///< `h8i9`.
};

/// One opening a line, in either format; `#` starts a comment. Throws std::invalid_argument, with
/// the line's number, for one that cannot be read, holds a foul or leaves no game to play, or if
/// there is none.
[[nodiscard]] std::vector<OpeningMoves> parse_openings(const std::vector<TextLine>& lines,
                                                       Size size, Rule rule, Rows rows = Rows::top);
[[nodiscard]] std::vector<OpeningMoves> read_openings(const std::filesystem::path& path, Size size,
                                                      Rule rule, Rows rows = Rows::top);

[[nodiscard]] std::string opening_text(std::span<const Point> moves, Size size,
                                       OpeningFormat format, Rows rows = Rows::top);

}  // namespace zeno::protocol
