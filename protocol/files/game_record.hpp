#pragma once

#include <chrono>
#include <filesystem>
#include <string>
#include <vector>

#include "core/position/types.hpp"
#include "protocol/files/text_file.hpp"

namespace zeno::protocol {

/// A game as Piskvork's files hold it, which is without the rule and the result.
struct GameRecord {
    Size size;
    std::vector<Point> moves;                      ///< Black first.
    std::vector<std::chrono::milliseconds> times;  ///< One for each move.
    std::string black;                             ///< Empty if the file names nobody.
    std::string white;

    void add(Point move, std::chrono::milliseconds time = {}) {
        moves.push_back(move);
        times.push_back(time);
    }
    friend bool operator==(const GameRecord&, const GameRecord&) = default;
};

/// For readers: refuses a move that is off the board or occupied, by its line and its `name` there.
void add_checked_move(GameRecord& record, const TextLine& line, Point move, std::string_view name,
                      int milliseconds = 0);

[[nodiscard]] std::string psq_text(const GameRecord& record);

/// Throws std::invalid_argument, with the line's number, for a broken header or move.
[[nodiscard]] GameRecord parse_psq(const std::vector<TextLine>& lines);
[[nodiscard]] GameRecord read_psq(const std::filesystem::path& path);

}  // namespace zeno::protocol
