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
    return std::clamp(odds * rating_logit / log_of_e, Rating{-max_open_rating},
                      Rating{max_open_rating});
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
      locations_(size.area()),
      live_(size.area()),
      cells_of_live_(size.area()) {
    for (Cell cell = 0; cell < size.area(); ++cell) {
        locations_[cell].edge = edge_row(size.point_at(cell), size);
        locations_[cell].place = Grid::place(size.point_at(cell));
    }
}

Verdict Network::evaluate(Board& board, const Summary& summary, std::span<std::uint8_t> policies) {
    const Layers& layers = *layers_[index_of(board.side_to_move())];
    const std::size_t count = list_live_cells(board, layers.architecture.least_grades);
    kernels_.run(layers, {live_.data(), count}, extras_of(board, summary), activations_);
    std::ranges::fill(policies, idle_policy);
    // Copies, which the compiler knows that stores of bytes leave alone.
    const std::int32_t* logits = activations_.logits.data();
    for (const Cell cell : std::span{cells_of_live_.data(), count}) {
        policies[cell] = policy_of_logit(*logits++);
    }
    return {rating_of(activations_.outcomes),
            std::clamp(log_of(activations_.outcomes[uncertainty_output]), -max_uncertainty,
                       max_uncertainty)};
}

std::size_t Network::list_live_cells(const Board& board, int least_grades) {
    CellBitWords words{};
    kernels_.find_live(board.patterns(), least_grades, words);
    const int area = board.area();
    const Side mover = board.side_to_move();
    std::size_t count = 0;
    for (Cell first = 0; first < area; first += 64) {
        // With no least grades, the padding after the cells is live too.
        std::uint64_t word = words[first / 64] & (UINT64_MAX >> std::max(first + 64 - area, 0));
        for (; word != 0; ++count) {
            const Cell cell = first + pop_lowest(word);
            const Location location = locations_[cell];
            live_[count].rows = rows_of(state_for(mover, board.state(cell)), location.edge);
            live_[count].place = location.place;
            cells_of_live_[count] = cell;
        }
    }
    return count;
}

}  // namespace zeno::network
