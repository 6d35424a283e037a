#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/position/types.hpp"
#include "core/search/report.hpp"
#include "protocol/files/file_lock.hpp"

namespace zeno::tournaments {

/// From 0 to 1.
[[nodiscard]] double expected_score(int rating);

/// What the search made of one position, for the side to move.
struct SearchRecord {
    int rating = 0;
    Outcome outcome = Outcome::open;
    std::vector<MoveReport> moves;  ///< Never empty. The first was played.
    bool is_quick = false;          ///< It had only a part of the usual limit.
};

/// One game of Zeno against itself.
struct SelfPlayGame {
    std::uint32_t number = 0;
    Size size;
    Rule rule = Rule::freestyle;
    std::vector<Point> opening;  ///< Black first.
    std::vector<SearchRecord> searches;
    std::optional<Side> winner;

    /// The opening, and the moves of the first `plies` searches.
    [[nodiscard]] std::vector<Point> moves_until(std::size_t plies) const;
};

struct GameRecord {
    SelfPlayGame game;
    /// Games that leave this one where a deeper search chose another move. They have its number.
    std::vector<SelfPlayGame> branches;
    std::string player;  ///< The engine's version, weights and constants. Empty in release 0.1.0.
    /// Positions off the game's course, each as a game of one search that has this game's result.
    std::vector<SelfPlayGame> detours;
};

// A file of games, all little-endian:
//
//     file     "ZENOGAME", u32 version (1), a frame of text that names the run, a frame per record
//     frame    u32 length, u32 its complement, u32 CRC-32, that many bytes
//     record   game, u8 version of the record (2), u16 length, the player's text, u8 count,
//              so many branches as games, u8 for each search of them all whether it was quick,
//              and the detours as games. Release 0.1.0 wrote the game alone, and ignores the rest.
//     game     u32 number, u8 width, height, rule, result (0 draw, 1 Black won, 2 White won),
//              u16 count, the opening's points, u16 count, searches
//     search   i16 rating, u8 outcome, u16 count, moves
//     move     point, i16 rating, u8 outcome, u32 effort
//     point    u8 x, u8 y
//
// A last frame that is cut short is one whose writer was killed, and does not count.

/// Reads a file of any size, a record at a time and in any order. Throws std::runtime_error, naming
/// the file, for any damage.
class GameReader {
public:
    explicit GameReader(std::filesystem::path path);

    [[nodiscard]] const std::string& description() const { return description_; }
    [[nodiscard]] std::size_t count() const { return frame_starts_.size() - 2; }
    /// The length of the file, without a last frame that is cut short.
    [[nodiscard]] std::uint64_t whole_bytes() const { return frame_starts_.back(); }
    [[nodiscard]] GameRecord read(std::size_t index);

private:
    void find_frames();
    [[nodiscard]] std::string bytes_at(std::uint64_t start, std::uint64_t count);
    [[nodiscard]] std::string frame(std::size_t index);
    [[noreturn]] void refuse(const std::exception& cause) const;

    std::filesystem::path path_;
    std::ifstream file_;
    std::vector<std::uint64_t> frame_starts_;  ///< And the end of the last.
    std::string description_;
};

/// Appends to a file of games, which it creates if need be.
class GameWriter {
public:
    /// Refuses a file that another writer has open, or that was begun under another description,
    /// and leaves it as it was.
    GameWriter(std::filesystem::path path, std::string_view description);

    /// The numbers of the games that the file held when it was opened.
    [[nodiscard]] const std::set<std::uint32_t>& earlier_games() const { return earlier_games_; }
    /// How many of those each player played.
    [[nodiscard]] const std::map<std::string, std::uint64_t>& earlier_players() const {
        return earlier_players_;
    }
    /// Once this returns, the record outlives the process.
    void append(const GameRecord& record);

private:
    std::filesystem::path path_;
    protocol::FileLock lock_;
    std::set<std::uint32_t> earlier_games_;
    std::map<std::string, std::uint64_t> earlier_players_;
    std::ofstream file_;
};

}  // namespace zeno::tournaments
