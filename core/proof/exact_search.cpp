#include "core/proof/exact_search.hpp"

#include <algorithm>
#include <utility>

#include "core/lines/foul.hpp"
#include "core/position/score.hpp"

namespace zeno {
namespace {

constexpr ExactSearch::Result no_win_at_all{.is_final = true};
/// With fewer empty cells every move may harm the side that makes it, so a pass proves nothing.
constexpr int room_for_an_idle_move = 24;
constexpr std::uint64_t moves_between_checks = 64;

/// Takes a ply's moves off the stack when the ply ends.
class PlyMoves {
public:
    explicit PlyMoves(std::vector<Cell>& stack) : stack_(stack), first_(stack.size()) {}
    ~PlyMoves() { stack_.resize(first_); }
    PlyMoves(const PlyMoves&) = delete;
    PlyMoves& operator=(const PlyMoves&) = delete;

    [[nodiscard]] std::size_t size() const { return stack_.size() - first_; }
    [[nodiscard]] Cell operator[](std::size_t index) const { return stack_[first_ + index]; }

private:
    std::vector<Cell>& stack_;
    std::size_t first_;
};

[[gnu::noinline]] Cell five_cell(const Board& board) {
    return board.cells_with(board.side_to_move(), threat::five)[0];
}

}  // namespace

ExactSearch::ExactSearch(Board& board, std::size_t memo_count)
    : board_(board),
      fours_(board.lines()),
      memos_(memo_count / 2),
      killers_(static_cast<std::size_t>(board.area() + 1) * 2, no_cell) {}

void ExactSearch::set_budget(std::uint64_t nodes, const StopCondition& stop) {
    nodes_left_ = nodes;
    stop_ = stop;
}

void ExactSearch::count_node() {
    const bool is_due = ++nodes_ % moves_between_checks == 0 && stop_.is_met();
    nodes_left_ = is_due ? 0 : nodes_left_ - 1;
}

ExactSearch::Bucket& ExactSearch::bucket_of(std::uint64_t key) {
    return memos_[(key * 0x9E3779B97F4A7C15 >> 32) & (memos_.size() - 1)];
}

ExactSearch::Memo ExactSearch::recall(std::uint64_t key) {
    for (const Memo& memo : bucket_of(key)) {
        if (memo.key == key) {
            return memo;
        }
    }
    return {key};
}

void ExactSearch::remember(Memo memo, std::uint64_t nodes) {
    memo.nodes = std::min<std::uint64_t>(memo.nodes + nodes, UINT16_MAX);
    auto& [dearest, latest] = bucket_of(memo.key);
    if (dearest.key == memo.key) {
        dearest = memo;
    } else if (memo.nodes >= dearest.nodes) {
        latest = std::exchange(dearest, memo);
    } else {
        latest = memo;
    }
}

ExactSearch::Result ExactSearch::attack(Means means, int plies) {
    // The plain key ends in the number of the first symmetry, which is 0.
    const auto key =
        static_cast<std::uint64_t>(board_.keys().plain_key()) + static_cast<int>(means);
    Memo known = recall(key);
    if (known.win_plies > 0 && known.win_plies <= plies) {
        return {known.win_plies, known.move};
    }
    if (known.no_win_within >= plies) {
        return {.is_final = known.no_win_within == any_length};
    }
    const Summary summary = board_.summary();
    if ((summary.own & threat::five) != 0) {
        return {1, five_cell(board_)};
    }
    const std::uint64_t nodes_before = nodes_;
    const PlyMoves moves{moves_};
    bool is_final = !push_attacks(means, plies, summary);
    for (std::size_t i = 0; i < moves.size() && !is_stopped(); ++i) {
        count_node();
        board_.play(moves[i]);
        const Result result = defend(means, plies - 1);
        board_.undo();
        if (result.is_win()) {
            killer() = moves[i];
            known.win_plies = static_cast<std::int16_t>(result.plies + 1);
            known.move = static_cast<std::int16_t>(moves[i]);
            remember(known, nodes_ - nodes_before);
            return {known.win_plies, known.move};
        }
        is_final = is_final && result.is_final;
    }
    if (is_stopped()) {
        return {};
    }
    if (moves.size() > 0) {
        known.no_win_within = static_cast<std::int16_t>(is_final ? any_length : plies);
        remember(known, nodes_ - nodes_before);
    }
    return {.is_final = is_final};
}

ExactSearch::Result ExactSearch::defend(Means means, int plies) {
    const Summary summary = board_.summary();
    const bool faces_four = (summary.enemy & threat::five) != 0;
    if ((summary.own & threat::five) != 0 || board_.empty_count() == 0 ||
        (means == Means::fours && !faces_four)) {
        return no_win_at_all;
    }
    if (plies < (faces_four ? 2 : 4)) {
        return {};
    }
    const PlyMoves moves{moves_};
    int longest = push_forced(plies, summary);
    if (longest == 0 && !faces_four) {
        if (const Result result = after_pass(means, plies); !result.is_win()) {
            return result;
        }
        push_all();
    }
    for (std::size_t i = 0; i < moves.size(); ++i) {
        if (is_stopped()) {
            return {};
        }
        count_node();
        board_.play(moves[i]);
        const Result result = attack(means, plies - 1);
        board_.undo();
        if (!result.is_win()) {
            killer() = moves[i];
            return result;
        }
        longest = std::max(longest, result.plies + 1);
    }
    // With no legal move at all, Black's next stone is a foul.
    return {std::max(longest, 1)};
}

ExactSearch::Result ExactSearch::after_pass(Means means, int plies) {
    board_.pass();
    Result result{1};
    if (means == Means::threats) {
        result = attack(Means::fours, any_length);
    }
    // If a pass holds, so does an idle move, and one search stands for those of all moves.
    if (result.is_win() && board_.empty_count() >= room_for_an_idle_move) {
        result = attack(means, plies - 1);
    }
    board_.pass();
    return result;
}

bool ExactSearch::push_attacks(Means means, int plies, const Summary& summary) {
    const Side attacker = board_.side_to_move();
    if (plies < 3) {
        return true;
    }
    if ((summary.enemy & threat::five) != 0) {
        push_forced(plies, summary);
        return false;
    }
    const bool needs_four = means == Means::fours || plies < 5;
    // To win in 5, a move must bring a win in 3. Without a new four that takes a change of a foul,
    // or of the ends of a line in caro.
    const bool needs_three =
        plies < 7 && !needs_four && !is_caro(board_.lines().rule()) && !may_change_a_foul();
    if (!needs_four && !needs_three) {
        push_all();
        return false;
    }
    CellList moves =
        needs_four ? board_.cells_with(attacker, threat::four) : board_.cells_with_three(attacker);
    moves.erase_if([&](Cell cell) { return !board_.is_legal(cell); });
    board_.sort_by_policy(moves);
    push(moves);
    return means != Means::fours;
}

bool ExactSearch::may_change_a_foul() {
    Lines& lines = board_.lines();
    const Side attacker = board_.side_to_move();
    if (lines.rule() != Rule::renju) {
        return false;
    }
    return std::ranges::any_of(board_.cells_with_three(attacker), [&](Cell cell) {
        if (attacker == Side::black) {
            return foul_sign(board_.pattern(cell, attacker)) != FoulSign::legal;
        }
        // Either cell of a four may be the one that Black must block on.
        return (board_.threats(cell, attacker) & threat::four) != 0 &&
               foul_sign(board_.pattern(cell, Side::black)) != FoulSign::legal;
    });
}

int ExactSearch::push_forced(int plies, const Summary& summary) {
    fours_.limit_plies(plies - 1);
    const MoveList list = list_moves(board_, fours_, summary, 0);
    push(list.moves);
    return list.loser_plies;
}

void ExactSearch::push_all() {
    push(list_free_moves(board_, max_cells).moves);
}

void ExactSearch::push(const CellList& moves) {
    const auto first = moves_.insert(moves_.end(), moves.begin(), moves.end());
    if (const auto place = std::find(first, moves_.end(), killer()); place != moves_.end()) {
        std::rotate(first, place, place + 1);
    }
}

}  // namespace zeno
