#include "core/network/network.hpp"

#include <algorithm>

#include "core/position/fixed_log.hpp"
#include "core/position/score.hpp"

namespace zeno::network {
namespace {

constexpr int threat_inputs = 7;
constexpr int one = 1 << head_places;
/// More empty cells than this are plenty.
constexpr int ample_room = 400;
/// The policy of a cell that is not live. Moves that matter lie well above it.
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

/// An output of the last layer is a natural logarithm.
Log log_of(std::int64_t output) {
    return Log{static_cast<int>(output * log_of_e.count() >> (head_places + weight_places))};
}

Rating rating_of(const Sums<outcome_width>& outcomes) {
    const auto log_chance = [&](int outcome) { return log_of(outcomes[outcome]); };
    const Log half_draw = log_chance(1) - doubling;
    const Log odds = log_of_sum(log_chance(0), half_draw) - log_of_sum(log_chance(2), half_draw);
    return open_rating(odds * rating_logit / log_of_e);
}

std::uint8_t policy_of_logit(std::int32_t logit) {
    constexpr int step = (1 << (feature_places + head_places)) / policy_per_logit;
    return static_cast<unsigned>(std::clamp(logit + idle_policy * step, step, UINT8_MAX * step)) /
           step;
}

}  // namespace

Network::Network(LayersBySide layers, Size size, const Kernels& kernels)
    : activations_(layers[0]->architecture, size),
      layers_(layers),
      kernels_(kernels),
      live_(size),
      cells_by_place_(Grid::length(size)) {
    for (Cell cell = 0; cell < size.area(); ++cell) {
        cells_by_place_[Grid::place(size.point_at(cell))] = cell;
    }
}

Verdict Network::evaluate(Board& board, const Summary& summary, std::span<std::uint8_t> policies) {
    const Layers& layers = *layers_[index_of(board.side_to_move())];
    const auto live = kernels_.list_live(board, layers.architecture.least_grades, live_);
    kernels_.run(layers, live, extras_of(board, summary), activations_);
    std::ranges::fill(policies, idle_policy);
    // Copies, which the compiler knows that stores of bytes leave alone.
    const std::int32_t* logits = activations_.logits.data();
    const std::uint16_t* cells = cells_by_place_.data();
    for (const LiveCell& cell : live) {
        policies[cells[cell.place]] = policy_of_logit(*logits++);
    }
    return {rating_of(activations_.outcomes),
            std::clamp(log_of(activations_.outcomes[uncertainty_output]), -max_uncertainty,
                       max_uncertainty)};
}

}  // namespace zeno::network
