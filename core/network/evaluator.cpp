#include "core/network/evaluator.hpp"

#include <algorithm>
#include <cstdlib>

#include "core/rating/fixed_log.hpp"
#include "core/search/report.hpp"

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
int log_of_sum(int a, int b) {
    return std::max(a, b) + fixed_log(whole + fraction(std::abs(a - b))) - fixed_log(whole);
}

Note note_of_logit(std::int32_t logit) {
    constexpr int step = (1 << (feature_places + head_places)) / policy_per_logit;
    constexpr int most = note_policy_mask >> note_policy_shift;
    return std::clamp(logit + idle_policy * step, step, most * step) / step << note_policy_shift;
}

}  // namespace

Evaluator::Evaluator(const Layers& layers, const Kernels& kernels, Size size)
    : layers_(layers),
      kernels_(kernels),
      grid_{size},
      seats_(size.area()),
      changes_(size.area()),
      rows_(grid_.length()),
      features_(grid_.length()) {
    for (Cell cell = 0; cell < size.area(); ++cell) {
        seats_[cell].edge = edge_row(size.point_at(cell), size);
        seats_[cell].place = Grid::place(size.point_at(cell));
    }
}

void Evaluator::look_at(Board& board, const Summary& summary) {
    catch_up(board);
    kernels_.judge(layers_, grid_, features_.data(), extras_of(board, summary), judgement_);
}

void Evaluator::catch_up(const Board& board) {
    Change* end = changes_.data();
    for (const Cell cell : board.cells_unlike(looks_.data())) {
        const Seat seat = seats_[cell];
        looks_[cell] = board.look(cell);
        end->place = seat.place;
        end->before = rows_[seat.place];
        end->after = rows_of(look_for(board.side_to_move(), looks_[cell]), seat.edge);
        end += end->before.mover + end->after.mover != 0 ? 1 : 0;
    }
    const std::span changes{changes_.data(), end};
    kernels_.apply(layers_, changes, features_.data());
    // Not in the loop above: reading rows whole just after writing them in parts stalls the CPU.
    for (const Change& change : changes) {
        rows_[change.place] = change.after;
    }
}

int Evaluator::rating() const {
    const auto log_chance = [this](int outcome) {
        return static_cast<int>(std::int64_t{judgement_.outcomes[outcome]} * doublings_per_logit >>
                                (head_places + weight_places));
    };
    const int half_draw = log_chance(1) - doubling;
    const int odds = log_of_sum(log_chance(0), half_draw) - log_of_sum(log_chance(2), half_draw);
    return std::clamp(odds * points_per_logit / doublings_per_logit, -max_open_rating,
                      max_open_rating);
}

Note Evaluator::policy_note(Cell cell) const {
    std::int32_t logit = 0;
    kernels_.rate_moves({&features_[seats_[cell].place], 1}, judgement_, &logit);
    return note_of_logit(logit);
}

void Evaluator::write_policy_notes(const Board& board, Note* notes) const {
    std::array<std::int32_t, max_cells> logits;
    const auto [width, height] = grid_.size;
    for (int y = 0; y < height; ++y) {
        kernels_.rate_moves(std::span(&features_[Grid::place({0, y})], width), judgement_,
                            &logits[y * width]);
    }
    for (Cell cell = 0; cell < width * height; ++cell) {
        notes[cell] = note_of_logit(logits[cell]) * (board.is_empty(cell) ? 1 : 0);
    }
}

}  // namespace zeno::network
