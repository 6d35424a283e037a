#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/position/types.hpp"
#include "core/search/report.hpp"

namespace zeno::tournaments {

/// What the search made of one position, for the side to move.
struct SearchRecord {
    int rating = 0;
    Outcome outcome = Outcome::open;
    std::vector<MoveReport> moves;  ///< Never empty. The first was played.
};

/// One game of Zeno against itself.
struct SelfPlayGame {
    std::uint32_t number = 0;
    Size size;
    Rule rule = Rule::freestyle;
    std::vector<Point> opening;  ///< Black first.
    std::vector<SearchRecord> searches;
    std::optional<Side> winner;
};

// A file of games, all little-endian:
//
//     file     "ZENOGAME", u32 version (1), a frame of text that names the run, a frame per game
//     frame    u32 length, u32 its complement, u32 CRC-32, that many bytes
//     game     u32 number, u8 width, height, rule, result (0 draw, 1 Black won, 2 White won),
//              u16 count, the opening's points, u16 count, searches
//     search   i16 rating, u8 outcome, u16 count, moves
//     move     point, i16 rating, u8 outcome, u32 effort
//     point    u8 x, u8 y
//
// A last frame that is cut short is one whose writer was killed, and does not count.

/// Calls `visit` for each game. Throws std::runtime_error, naming the file, for any damage.
void read_games(const std::filesystem::path& path,
                const std::function<void(const SelfPlayGame&)>& visit);

/// Appends to a file of games, which it creates if need be.
class GameWriter {
public:
    /// Refuses a file that was begun under another description, and leaves it as it was.
    GameWriter(std::filesystem::path path, std::string_view description);

    /// The numbers of the games that the file held when it was opened.
    [[nodiscard]] const std::set<std::uint32_t>& earlier_games() const { return earlier_games_; }
    /// Once this returns, the game outlives the process.
    void append(const SelfPlayGame& game);

private:
    std::filesystem::path path_;
    std::set<std::uint32_t> earlier_games_;
    std::ofstream file_;
};

}  // namespace zeno::tournaments
