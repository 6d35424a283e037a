#include "core/network/incremental_evaluator.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "core/position/fixed_log.hpp"
#include "core/position/score.hpp"

namespace zeno::network {
namespace {

constexpr int threat_inputs = 7;
constexpr int one = 1 << head_places;
/// More empty cells than this are plenty.
constexpr int ample_room = 400;
/// The policy of a cell with no features. Moves that matter lie well above it.
constexpr int idle_policy = 64;

Values<extra_inputs> extras_of(const Board& board, const Summary& summary) {
    Values<extra_inputs> extras;
    for (int bit = 0; bit < threat_inputs; ++bit) {
        extras[bit] = (summary.own >> bit & 1) * one;
        extras[threat_inputs + bit] = (summary.enemy >> bit & 1) * one;
    }
    extras[2 * threat_inputs] = 2 * one * (board.area() - board.empty_count()) / board.area();
    extras[2 * threat_inputs + 1] = std::min(board.empty_count(), ample_room);
    return extras;
}

/// The logarithm of a sum, from those of its terms.
Log log_of_sum(Log a, Log b) {
    return std::max(a, b) + fixed_log(whole + fraction(std::max(a - b, b - a))) - fixed_log(whole);
}

CellScore score_of_logit(std::int32_t logit) {
    constexpr int step = (1 << (feature_places + head_places)) / policy_per_logit;
    constexpr int most = score_policy_mask >> score_policy_shift;
    return std::clamp(logit + idle_policy * step, step, most * step) / step << score_policy_shift;
}

}  // namespace

IncrementalEvaluator::IncrementalEvaluator(const Layers& layers, const Kernels& kernels, Size size)
    : layers_(layers),
      kernels_(kernels),
      grid_{size},
      locations_(size.area()),
      changes_(size.area()),
      rows_(grid_.length()),
      half_lines_(layers.architecture.has_exact_lines ? grid_.length() : 0),
      features_(layers.groups.size() * grid_.length()),
      convolved_(layers.architecture.has_convolution ? features_.size() : 0) {
    for (Cell cell = 0; cell < size.area(); ++cell) {
        locations_[cell].edge = edge_row(size.point_at(cell), size);
        locations_[cell].place = Grid::place(size.point_at(cell));
    }
}

void IncrementalEvaluator::evaluate(Board& board, const Summary& summary) {
    catch_up(board);
    kernels_.run_head(layers_, grid_, outputs(), extras_of(board, summary), head_);
}

void IncrementalEvaluator::catch_up(Board& board) {
    const Architecture architecture = layers_.architecture;
    CellList changed = board.cells_unlike(states_.data());
    if (architecture.has_exact_lines) {
        add_cells_in_line(board, changed);
    }
    Change* end = changes_.data();
    for (const Cell cell : changed) {
        const Location location = locations_[cell];
        states_[cell] = board.state(cell);
        end->place = location.place;
        end->before = rows_[location.place];
        end->after = rows_of(state_for(board.side_to_move(), states_[cell]), location.edge);
        end += end->before.mover + end->after.mover != 0 ? 1 : 0;
    }
    const std::span changes{changes_.data(), end};
    if (architecture.has_exact_lines) {
        pick_half_lines(board, changes);
    }
    std::size_t first = 0;
    for (const Group& group : layers_.groups) {
        kernels_.apply(group, architecture.has_exact_lines, changes, &features_[first]);
        if (architecture.has_convolution) {
            kernels_.convolve(group, grid_, &features_[first], &convolved_[first]);
        }
        first += grid_.length();
    }
    // Not in the first loop: reading rows whole just after writing them in parts stalls the CPU.
    for (const Change& change : changes) {
        rows_[change.place] = change.after;
    }
}

void IncrementalEvaluator::add_cells_in_line(const Board& board, CellList& changed) const {
    constexpr std::array<Point, 8> steps{
        {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}}};
    CellSet listed;
    std::ranges::for_each(changed, [&](Cell cell) { listed.insert(cell); });
    for (const Cell stone : std::span{changed.begin(), changed.end()}) {
        if (!is_stone(states_[stone]) && !is_stone(board.state(stone))) {
            continue;
        }
        const Point centre = grid_.size.point_at(stone);
        for (const Point step : steps) {
            for (int distance = 1; distance <= reach; ++distance) {
                const Point point{centre.x + distance * step.x, centre.y + distance * step.y};
                if (!grid_.size.contains(point)) {
                    break;
                }
                const Cell cell = grid_.size.index_of(point);
                if (!listed.contains(cell) && has_half_lines(rows_[Grid::place(point)])) {
                    listed.insert(cell);
                    changed.push_back(cell);
                }
            }
        }
    }
}

void IncrementalEvaluator::pick_half_lines(Board& board, std::span<Change> changes) {
    for (Change& change : changes) {
        const Cell cell = grid_.size.index_of(Grid::point_at(change.place));
        HalfLines after{};
        for (int direction = 0; direction < direction_count && has_half_lines(change.after);
             ++direction) {
            after[direction] =
                half_lines_of(Lines::window_in(board.lines().around<reach>(cell, direction)),
                              board.side_to_move());
        }
        change.half_lines_before = std::exchange(half_lines_[change.place], after);
        change.half_lines_after = after;
    }
}

void IncrementalEvaluator::add_logits(int place, int count, std::int32_t* logits) const {
    for (int group = 0; group < layers_.architecture.groups; ++group) {
        kernels_.rate_moves(std::span(outputs() + group * grid_.length() + place, count),
                            head_.policy_weights[group], logits);
    }
}

int IncrementalEvaluator::rating() const {
    const auto log_chance = [this](int outcome) {
        return Log{static_cast<int>(std::int64_t{head_.outcomes[outcome]} * log_of_e.count() >>
                                    (head_places + weight_places))};
    };
    const Log half_draw = log_chance(1) - doubling;
    const Log odds = log_of_sum(log_chance(0), half_draw) - log_of_sum(log_chance(2), half_draw);
    return std::clamp((odds * rating_logit / log_of_e).count(), -max_open_rating, max_open_rating);
}

CellScore IncrementalEvaluator::policy_score(Cell cell) const {
    std::int32_t logit = 0;
    add_logits(locations_[cell].place, 1, &logit);
    return score_of_logit(logit);
}

void IncrementalEvaluator::write_policy_scores(const Board& board, CellScore* scores) const {
    std::array<std::int32_t, max_cells> logits;
    const auto [width, height] = grid_.size;
    std::fill_n(logits.begin(), width * height, 0);
    for (int y = 0; y < height; ++y) {
        add_logits(Grid::place({0, y}), width, &logits[y * width]);
    }
    for (Cell cell = 0; cell < width * height; ++cell) {
        scores[cell] = score_of_logit(logits[cell]) * (board.is_empty(cell) ? 1 : 0);
    }
}

}  // namespace zeno::network
