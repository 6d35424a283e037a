#include "core/proof/four_search.hpp"

#include <algorithm>

#include "core/lines/foul.hpp"

namespace zeno {
namespace {

constexpr int no_win = 0;
/// The four, any reply, the five.
constexpr int open_four_plies = 3;
constexpr int quick_nodes = 200;
/// Playing a win out must find again what any quick look found, in any order of the moves.
constexpr int thorough_nodes = 20'000;

}  // namespace

/// A candidate move, and what it makes in each direction.
struct FourSearch::Four {
    Cell move;
    std::array<const LineThreats*, direction_count> lines;
    unsigned directions;  ///< A bit for each line with a four.
    unsigned side_lines;  ///< A bit for each other line with a two or better.

    /// Of the only four.
    [[nodiscard]] int direction() const { return std::countr_zero(directions); }
    /// Two lines meet in the move alone, so even in caro no stone stops a four in both.
    [[nodiscard]] bool is_unstoppable() const {
        return (directions & (directions - 1)) != 0 || lines[direction()]->stops == 0;
    }
};

std::optional<FourWin> FourSearch::find(Side attacker, std::span<const Cell> starts) {
    return find(attacker, starts, starts);
}

std::optional<FourWin> FourSearch::find(Side attacker, std::span<const Cell> starts,
                                        std::span<const Cell> leads, CellSet* zone) {
    return run(attacker, starts, leads, max_plies_, quick_nodes, zone);
}

std::optional<FourWin> FourSearch::find_shortest(Side attacker, std::span<const Cell> starts) {
    std::optional<FourWin> best =
        run(attacker, starts, starts, max_chain_plies, thorough_nodes, nullptr);
    while (best && best->plies > open_four_plies) {
        const auto shorter =
            run(attacker, starts, starts, best->plies - 2, thorough_nodes, nullptr);
        if (!shorter) {
            break;
        }
        best = shorter;
    }
    return best;
}

std::optional<FourWin> FourSearch::run(Side attacker, std::span<const Cell> starts,
                                       std::span<const Cell> leads, int max_plies, int max_nodes,
                                       CellSet* zone) {
    attacker_ = attacker;
    zone_ = zone;
    is_thorough_ = max_nodes == thorough_nodes;
    tries_every_four_ = is_thorough_ || lines_.has_fouls(opponent(attacker));
    last_node_ = nodes_ + max_nodes;
    known_fours_.truncate(0);
    std::ranges::for_each(starts, [this](Cell cell) { known_fours_.push_back(cell); });
    return attack(leads, max_plies);
}

std::optional<FourWin> FourSearch::attack(std::span<const Cell> moves, int plies_left) {
    constexpr int max_stoppable = 24;
    // Each move is examined in the next free place, so that keeping it needs no copy.
    std::array<Four, max_stoppable + 1> stoppable;
    int stoppable_count = 0;
    for (const Cell move : moves) {
        if (!lines_.is_empty(move)) {
            continue;
        }
        Four& four = stoppable[stoppable_count];
        examine(move, four);
        if (four.directions == 0 || !is_allowed(move)) {
            continue;
        }
        if (four.is_unstoppable()) {
            ++nodes_;
            add_to_zone(four);
            return FourWin{move, open_four_plies};
        }
        const bool may_go_on = four.side_lines != 0 || tries_every_four_;
        stoppable_count = std::min(stoppable_count + int{may_go_on}, max_stoppable);
    }
    const int known_count = known_fours_.size();
    for (int i = 0; i < stoppable_count && nodes_ < last_node_; ++i) {
        known_fours_.truncate(known_count);
        if (const int plies = plies_after_four(stoppable[i], plies_left); plies != no_win) {
            add_to_zone(stoppable[i]);
            return FourWin{stoppable[i].move, plies};
        }
    }
    return std::nullopt;
}

inline void FourSearch::examine(Cell move, Four& four) const {
    four.move = move;
    unsigned directions = 0;
    unsigned building = 0;
    for (int direction = 0; direction < direction_count; ++direction) {
        four.lines[direction] = &lines_.threats(move, direction, attacker_);
        directions |= (four.lines[direction]->fives != 0 ? 1U : 0U) << direction;
        building |= unsigned{four.lines[direction]->builds} << direction;
    }
    four.directions = directions;
    four.side_lines = building & ~directions;
}

bool FourSearch::is_allowed(Cell move) {
    return !is_forbidden(lines_, move, attacker_);
}

FourSearch::FollowUps FourSearch::list_follow_ups(const Four& four) {
    constexpr int bits_per_direction = 16;
    // One loop for all four lines has one unpredictable end instead of four.
    std::uint64_t new_fours = 0;
    unsigned quiet_lines = 0;
    for (int direction = 0; direction < direction_count; ++direction) {
        const std::uint64_t fours = four.lines[direction]->fours;
        new_fours |= fours << (direction * bits_per_direction);
        quiet_lines |= (fours == 0 ? 1U : 0U) << direction;
    }
    quiet_lines &= four.side_lines;
    if (!is_thorough_) {
        new_fours &= ~(std::uint64_t{0xFFFF} << (four.direction() * bits_per_direction));
    }

    FollowUps follow_ups;
    // An older four is worth a try once this move gives it a three on another line.
    if (quiet_lines != 0) {
        for (const Cell older : known_fours_) {
            if ((lines_.direction_bit(four.move, older) & quiet_lines) != 0 &&
                lines_.is_empty(older) && !follow_ups.contains(older)) {
                follow_ups.push_back(older);
            }
        }
    }
    while (new_fours != 0) {
        const unsigned bit = pop_lowest(new_fours);
        const int direction = static_cast<int>(bit / bits_per_direction);
        const Cell next =
            lines_.cell_at(four.move, direction, static_cast<int>(bit % bits_per_direction));
        if (direction != four.direction()) {
            follow_ups.push_back(next);
        }
        if (!known_fours_.is_full()) {
            known_fours_.push_back(next);
        }
    }
    return follow_ups;
}

int FourSearch::plies_after_four(const Four& four, int plies_left) {
    const Side defender = opponent(attacker_);
    const FollowUps follow_ups = list_follow_ups(four);
    if (follow_ups.empty() && !tries_every_four_) {
        return no_win;
    }
    ++nodes_;
    const TrialStone stone{lines_, four.move, attacker_};
    int longest = open_four_plies;
    // Only caro has more than one stop: the far end of a five that is blocked at the other.
    for (unsigned stops = four.lines[four.direction()]->stops; stops != 0;) {
        const Cell block = lines_.cell_at(four.move, four.direction(), pop_lowest(stops));
        if (is_forbidden(lines_, block, defender)) {
            // A stone far away can lift a foul, through the threes that decide it.
            if (zone_ != nullptr) {
                zone_->fill();
            }
            continue;
        }
        const int plies = plies_after_block(block, follow_ups, plies_left - 2);
        if (plies == no_win) {
            return no_win;
        }
        longest = std::max(longest, plies + 2);
    }
    return longest;
}

int FourSearch::plies_after_block(Cell block, const FollowUps& follow_ups, int plies_left) {
    if (plies_left < open_four_plies || (follow_ups.empty() && !is_thorough_)) {
        return no_win;
    }
    const Side defender = opponent(attacker_);
    std::array<const LineThreats*, direction_count> made{};
    BoundedCellList<2 * direction_count> counter_fives;
    for (int direction = 0; direction < direction_count; ++direction) {
        made[direction] = &lines_.threats(block, direction, defender);
        for (unsigned rest = made[direction]->fives; rest != 0;) {
            counter_fives.push_back(lines_.cell_at(block, direction, pop_lowest(rest)));
        }
    }
    if (counter_fives.size() > 1) {
        return no_win;
    }
    ++nodes_;
    const TrialStone stone{lines_, block, defender};
    // A block that makes a four must be answered, and the attack goes on only if that is a four.
    const std::optional<FourWin> win =
        counter_fives.empty() ? attack(follow_ups, plies_left) : attack(counter_fives, plies_left);
    if (!win) {
        return no_win;
    }
    for (int direction = 0; direction < direction_count; ++direction) {
        add_to_zone(block, direction, made[direction]->fours);
    }
    return win->plies;
}

void FourSearch::add_to_zone(const Four& four) {
    if (zone_ == nullptr) {
        return;
    }
    zone_->insert(four.move);
    // A stone far away can turn a false three into a real one.
    if (lines_.has_fouls(attacker_) &&
        foul_sign(lines_.pattern(four.move, attacker_)) == FoulSign::suspect) {
        zone_->fill();
    }
    for (int direction = 0; direction < direction_count; ++direction) {
        const LineThreats& line = *four.lines[direction];
        if (line.fives != 0) {
            add_to_zone(four.move, direction, is_caro(lines_.rule()) ? line.opens : line.fives);
        }
    }
}

void FourSearch::add_to_zone(Cell centre, int direction, unsigned mask) {
    while (zone_ != nullptr && mask != 0) {
        zone_->insert(lines_.cell_at(centre, direction, pop_lowest(mask)));
    }
}

}  // namespace zeno
