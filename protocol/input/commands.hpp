#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "core/player/opening_rules.hpp"

/// What a manager can say. A command is well-formed, but may yet be wrong for the game.
namespace zeno::protocol::command {

/// START and RECTSTART.
struct Start {
    Size size;
    /// Only Yixin-Board gives START two numbers. It does so before most moves of a game.
    bool is_yixin = false;
};
struct Restart {};
struct Begin {};
struct Turn {
    Point point;
};
struct TakeBack {
    Point point;
};
struct Play {
    Point point;
};

/// The values are those of the third field of a line of BOARD.
enum class Owner : std::uint8_t { mover = 1, waiter = 2, nobody = 3 };
struct ListedStone {
    Point point;
    Owner owner = Owner::mover;
};
/// BOARD, in which the brain is the mover, or YXBOARD, in which it is not.
struct Board {
    std::vector<ListedStone> stones;
    bool asks_for_move = true;
};

/// SWAP2BOARD. The stones are in playing order.
struct Swap2Board {
    std::vector<Point> stones;
};

/// A step of an opening, such as YXSOOSORVSTEP4.
struct RuleStep {
    const OpeningRule* rule = nullptr;
    int step = 0;   ///< From 0.
    int count = 0;  ///< The declared number of offers, or 0.
    std::vector<Point> stones = {};
};

// Yixin-Board's requests are about the position that its YXBOARD has set.
struct BestMoves {
    int count = 1;
    bool lists_losses = true;  ///< YXSEARCHDEFEND searches all moves, and lists those that hold.
};
struct Balance {
    int rating = 0;
    bool is_pair = false;
};
struct Swap2Step {
    int stones = 0;  ///< How many the position should have.
};
/// YXBLOCK and YXBLOCKUNDO.
struct Block {
    std::vector<Point> moves;
    bool is_undo = false;
};
struct ResetBlocks {};
struct ShowInfo {};
struct ClearTable {};
struct ShowTable {};

enum class InfoKey : std::uint8_t {
    timeout_turn,
    timeout_match,
    time_left,
    max_memory,
    max_node,
    max_depth,
    hash_size,
    thread_num,
    time_increment,
    pondering,
    show_detail,
    game_type,
    rule,
};
struct Info {
    InfoKey key = InfoKey::rule;
    std::int64_t value = 0;
};
/// INFO is never answered, so its complaint has to wait for the next move.
struct BadInfo {
    std::string key;
    std::string cause;
};

struct About {};
struct ShowForbidden {};
struct Stop {};
struct End {};

struct Malformed {
    std::string cause;
};
struct Unknown {
    std::string word;
};

using Any =
    std::variant<Start, Restart, Begin, Turn, TakeBack, Play, Board, Swap2Board, RuleStep,
                 BestMoves, Balance, Swap2Step, Block, ResetBlocks, ShowInfo, ClearTable, ShowTable,
                 Info, BadInfo, About, ShowForbidden, Stop, End, Malformed, Unknown>;

template <typename... Commands>
[[nodiscard]] bool is_one_of(const Any& any) {
    return (std::holds_alternative<Commands>(any) || ...);
}

[[nodiscard]] inline bool asks_for_move(const Any& any) {
    const auto* board = std::get_if<Board>(&any);
    return is_one_of<Begin, Turn, Swap2Board, RuleStep, BestMoves, Balance, Swap2Step>(any) ||
           (board != nullptr && board->asks_for_move);
}

[[nodiscard]] inline bool leaves_no_time(const Any& any) {
    const auto* info = std::get_if<Info>(&any);
    return info != nullptr && info->key == InfoKey::timeout_turn && info->value <= 0;
}

}  // namespace zeno::protocol::command
