#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

#include "protocol/records/game_record.hpp"

namespace zeno::protocol {

constexpr std::uint64_t max_record_file_bytes = std::uint64_t{128} << 20;
/// For the formats that hold one line of moves.
constexpr std::size_t max_single_game_bytes = std::size_t{1} << 20;
constexpr std::size_t max_games_in_file = 500'000;
constexpr std::size_t max_broken_games_in_file = 10'000;

/// What the user says about a record. It overrides what the record says.
struct ReadOptions {
    std::optional<Size> size;
    std::optional<Rule> rule;
    Rows rows = Rows::top;            ///< For lists of moves; other formats fix their own.
    std::string encoding;             ///< A byte-order mark overrides it.
    std::optional<std::size_t> game;  ///< From 1.
};

struct FoundGame {
    GameRecord record;
    std::string fault;       ///< Why it cannot be read, if so. That does not cost the other games.
    std::size_t number = 0;  ///< From 1.
    std::size_t games_in_file = 0;  ///< Zero while that is unknown.
};

using GameVisitor = std::function<void(FoundGame)>;

/// Visits the games of a file in any format of docs/formats.md, or only `options.game`, and returns
/// how many the file holds. The content tells the format; `file_name` helps where it cannot.
///
/// Throws std::invalid_argument, with the line and the cause, if the file as a whole is broken.
std::size_t for_each_game(std::string_view bytes, std::string_view file_name,
                          const ReadOptions& options, const GameVisitor& visit);

/// The game that the options pick, or else the first.
[[nodiscard]] FoundGame pick_game(std::string_view bytes, std::string_view file_name,
                                  const ReadOptions& options);
/// The same, but its fault is thrown too.
[[nodiscard]] GameRecord parse_game(std::string_view bytes, std::string_view file_name = {},
                                    const ReadOptions& options = {});

/// A list of moves from the command line or a form, as people paste them.
[[nodiscard]] std::vector<Point> parse_pasted_moves(std::string_view text, Notation notation);

/// Gives the record the rule of the options, if they have one.
void apply_rule_option(GameRecord& record, const ReadOptions& options);

}  // namespace zeno::protocol
