#include "core/proof/longest_line.hpp"

#include <algorithm>
#include <map>

namespace zeno {
namespace {

class LineWalk {
public:
    LineWalk(Board& board, const Strategy& strategy)
        : board_(board), fours_(board.lines()), strategy_(strategy) {}

    std::vector<Cell> attack(int plies) {
        const std::int64_t key = board_.keys().plain_key();
        if (const auto known = lines_.find(key);
            known != lines_.end() && std::ssize(known->second) <= plies) {
            return known->second;
        }
        const FourWin win = strategy_(plies);
        std::vector<Cell> line;
        if (win.plies > 1) {
            const TrialMove move{board_, win.move};
            line = defend(win.plies - 1);
        }
        line.insert(line.begin(), win.move);
        return lines_[key] = line;
    }

private:
    std::vector<Cell> defend(int plies) {
        std::vector<Cell> longest;
        const auto [forced, others_last] = forced_replies();
        lengthen(longest, forced, plies);
        if (std::ssize(longest) < others_last) {
            lengthen(longest, legal_moves(), plies);
        }
        // With no legal move at all, Black's next stone is a foul.
        return longest.empty() ? std::vector{playable(board_, no_cell)} : longest;
    }

    /// Follows only those moves whose bound is above the longest line so far.
    void lengthen(std::vector<Cell>& longest, const std::vector<Cell>& moves, int plies) {
        std::vector<FourWin> bounds;
        for (const Cell cell : moves) {
            const TrialMove move{board_, cell};
            bounds.push_back({cell, strategy_(plies - 1).plies});
        }
        std::ranges::stable_sort(bounds, std::greater{}, &FourWin::plies);
        for (const FourWin bound : bounds) {
            if (bound.plies < std::ssize(longest)) {
                break;
            }
            const TrialMove move{board_, bound.move};
            if (std::vector<Cell> line = attack(bound.plies); line.size() >= longest.size()) {
                longest = std::move(line);
                longest.insert(longest.begin(), bound.move);
            }
        }
    }

    /// With how long the other moves last at most.
    [[gnu::noinline]] std::pair<std::vector<Cell>, int> forced_replies() {
        const MoveList list = list_moves(board_, fours_, board_.summary(), 0);
        return {{list.moves.begin(), list.moves.end()},
                list.is_complete ? list.loser_plies : max_cells};
    }
    [[gnu::noinline]] std::vector<Cell> legal_moves() {
        const CellList moves = list_free_moves(board_, max_cells).moves;
        return {moves.begin(), moves.end()};
    }

    Board& board_;
    FourSearch fours_;
    const Strategy& strategy_;
    std::map<std::int64_t, std::vector<Cell>> lines_;
};

}  // namespace

std::vector<Cell> longest_line(Board& board, const Strategy& strategy, int plies) {
    return LineWalk{board, strategy}.attack(plies);
}

}  // namespace zeno
