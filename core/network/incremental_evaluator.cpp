#include "core/network/incremental_evaluator.hpp"

#include <algorithm>
#include <cstdlib>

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
      features_(grid_.length()) {
    for (Cell cell = 0; cell < size.area(); ++cell) {
        locations_[cell].edge = edge_row(size.point_at(cell), size);
        locations_[cell].place = Grid::place(size.point_at(cell));
    }
}

void IncrementalEvaluator::evaluate(Board& board, const Summary& summary) {
    catch_up(board);
    kernels_.run_head(layers_, grid_, features_.data(), extras_of(board, summary), head_);
}

void IncrementalEvaluator::catch_up(const Board& board) {
    Change* end = changes_.data();
    for (const Cell cell : board.cells_unlike(states_.data())) {
        const Location location = locations_[cell];
        states_[cell] = board.state(cell);
        end->place = location.place;
        end->before = rows_[location.place];
        end->after = rows_of(state_for(board.side_to_move(), states_[cell]), location.edge);
        end += end->before.mover + end->after.mover != 0 ? 1 : 0;
    }
    const std::span changes{changes_.data(), end};
    kernels_.apply(layers_, changes, features_.data());
    // Not in the loop above: reading rows whole just after writing them in parts stalls the CPU.
    for (const Change& change : changes) {
        rows_[change.place] = change.after;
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
    kernels_.rate_moves({&features_[locations_[cell].place], 1}, head_, &logit);
    return score_of_logit(logit);
}

void IncrementalEvaluator::write_policy_scores(const Board& board, CellScore* scores) const {
    std::array<std::int32_t, max_cells> logits;
    const auto [width, height] = grid_.size;
    for (int y = 0; y < height; ++y) {
        kernels_.rate_moves(std::span(&features_[Grid::place({0, y})], width), head_,
                            &logits[y * width]);
    }
    for (Cell cell = 0; cell < width * height; ++cell) {
        scores[cell] = score_of_logit(logits[cell]) * (board.is_empty(cell) ? 1 : 0);
    }
}

}  // namespace zeno::network
