#include "core/board/board.hpp"

#include <algorithm>

#include "core/lines/foul.hpp"

namespace zeno {
namespace {

/// Higher nearer to the centre, and below 1024 on any board.
int centrality(Point point, Size size) {
    const int dx = 2 * point.x - (size.width - 1);
    const int dy = 2 * point.y - (size.height - 1);
    return max_cells - 1 - (dx * dx + dy * dy) / 2;
}

}  // namespace

Board::Board(const Position& position, const LinearModel& model)
    : keys_(position),
      lines_(position),
      model_(&model),
      side_to_move_(position.side_to_move()),
      empty_count_(area() - position.stone_count()),
      scan_length_(static_cast<std::size_t>(area() + simd::lane_multiple - 1) /
                   simd::lane_multiple * simd::lane_multiple) {
    for (Cell cell = 0; cell < area(); ++cell) {
        tie_breaks_[cell] =
            centrality(position.size().point_at(cell), position.size()) << cell_bits | cell;
        if (lines_.is_empty(cell)) {
            const std::uint32_t white = lines_.pattern(cell, Side::white).bits();
            set_patterns(cell,
                         white << Pattern::bit_count | lines_.pattern(cell, Side::black).bits());
        } else if (const Stone stone = position.at(position.size().point_at(cell));
                   stone != Stone::dead) {
            stones_[cell] = stone == Stone::black ? own_stone : enemy_stone;
        }
    }
}

inline void Board::set_patterns(Cell cell, std::uint32_t patterns) {
    const auto black = model_->scores(Side::black, Pattern{static_cast<std::uint16_t>(patterns)});
    const auto white = model_->scores(
        Side::white, Pattern{static_cast<std::uint16_t>(patterns >> Pattern::bit_count)});
    patterns_[cell] = patterns;
    scores_[0][cell] = black[0] + white[0];
    scores_[1][cell] = black[1] + white[1];
}

inline Board::SavedCell* Board::update_lines(Cell centre, SavedCell* log) {
    constexpr int bits_per_direction = 16;
    constexpr std::uint32_t both_shapes =
        Pattern::shape_mask << Pattern::bit_count | Pattern::shape_mask;
    const LineTable& table = lines_.table();
    std::array<std::uint64_t, direction_count> stretches{};
    std::uint64_t in_sight = 0;
    for (int direction = 0; direction < direction_count; ++direction) {
        stretches[direction] = lines_.around<2 * reach>(centre, direction);
        const Window window = Lines::window_in(stretches[direction] >> Window::half_bits);
        in_sight |= std::uint64_t{table.in_sight(window)} << (direction * bits_per_direction);
    }
    // One loop for all four lines has one unpredictable end instead of four.
    while (in_sight != 0) {
        const unsigned bit = pop_lowest(in_sight);
        const int direction = static_cast<int>(bit / bits_per_direction);
        const int place = static_cast<int>(bit % bits_per_direction);
        const Cell cell = lines_.cell_at(centre, direction, place);
        const std::uint32_t views =
            table.views(Lines::window_in(stretches[direction] >> (place * bits_per_cell)));
        const auto black = static_cast<std::uint32_t>(table.shape(views, Side::black));
        const auto white = static_cast<std::uint32_t>(table.shape(views, Side::white));
        const int shift = direction * Pattern::bits_per_shape;
        const SavedCell old = saved(cell);
        *log++ = old;
        set_patterns(cell, (old.patterns & ~(both_shapes << shift)) |
                               (white << Pattern::bit_count | black) << shift);
    }
    return log;
}

void Board::play(Cell cell) {
    if (changes_.size() < change_count_ + max_changes_per_move) {
        changes_.resize(2 * (change_count_ + max_changes_per_move));
    }
    moves_.push_back({cell, change_count_});
    lines_.toggle(cell, side_to_move_);
    keys_.toggle(cell, side_to_move_);
    stones_[cell] = state_for(side_to_move_, own_stone);
    side_to_move_ = opponent(side_to_move_);
    --empty_count_;

    SavedCell* log = &changes_[change_count_];
    *log++ = saved(cell);
    patterns_[cell] = 0;
    scores_[0][cell] = 0;
    scores_[1][cell] = 0;
    change_count_ = update_lines(cell, log) - changes_.data();
}

void Board::undo() {
    const SavedMove move = moves_.back();
    moves_.pop_back();
    // The four lines share no cell, so the order does not matter.
    for (const SavedCell change :
         std::span{changes_.data() + move.first_change, changes_.data() + change_count_}) {
        patterns_[change.cell] = change.patterns;
        scores_[0][change.cell] = change.scores[0];
        scores_[1][change.cell] = change.scores[1];
    }
    change_count_ = move.first_change;
    stones_[move.cell] = 0;
    ++empty_count_;
    side_to_move_ = opponent(side_to_move_);
    keys_.toggle(move.cell, side_to_move_);
    lines_.toggle(move.cell, side_to_move_);
}

Summary Board::summary() const {
    const auto [value, own, enemy] =
        simd::total_scores(scores(side_to_move_), scores(opponent(side_to_move_)));
    return {model_->rating(side_to_move_, value, own, enemy), own, enemy};
}

CellList Board::cells_with(Side side, Threats threats) const {
    CellList cells;
    simd::list_cells_with(scores(side), threats, cells);
    return cells;
}

CellList Board::cells_with_three(Side side) const {
    CellList cells;
    simd::list_cells_with({patterns_.data(), scan_length_},
                          Pattern::three_bits << (Pattern::bit_count * index_of(side)), cells);
    return cells;
}

bool Board::is_dead() const {
    for (Cell cell = 0; cell < area(); ++cell) {
        if (patterns_[cell] != 0) {
            return false;
        }
    }
    return !lines_.has_fouls(Side::black) || !has_room_for_overline();
}

bool Board::has_room_for_overline() const {
    constexpr int overline = 6;
    const Size size = lines_.size();
    const auto run_from = [&](Point point, Point step) {
        int run = 0;
        for (; size.contains(point); point = {point.x + step.x, point.y + step.y}, ++run) {
            const int cell = size.index_of(point);
            if (!is_empty(cell) && stones_[cell] != own_stone) {
                break;
            }
        }
        return run;
    };
    for (Cell cell = 0; cell < area(); ++cell) {
        const Point point = size.point_at(cell);
        for (const Point step : {Point{1, 0}, Point{0, 1}, Point{1, 1}, Point{1, -1}}) {
            if (is_empty(cell) &&
                run_from(point, step) + run_from(point, {-step.x, -step.y}) > overline) {
                return true;
            }
        }
    }
    return false;
}

bool Board::is_legal(Cell cell) {
    return !lines_.has_fouls(side_to_move_) || !is_foul(lines_, cell, pattern(cell, Side::black));
}

CellList Board::best_cells(int count, std::span<const CellScore> policies) const {
    CellList cells;
    if (count > 0) {
        simd::list_best_cells(policies, tie_breaks_.data(), std::min(count, empty_count_), cells);
    }
    return cells;
}

void Board::sort_by_policy(CellList& cells, std::span<const CellScore> policies) const {
    std::ranges::sort(cells, std::greater{}, [&](Cell cell) {
        return simd::move_order(policies[cell], tie_breaks_[cell]);
    });
}

}  // namespace zeno
