#include "core/rating/kernel_speeds.hpp"

#include "core/rating/model.hpp"
#include "core/time/time_budget.hpp"

namespace zeno {
namespace {

void time_kernels(Board& board, network::Network network, std::uint64_t evaluations,
                  KernelSpeed& speed) {
    constexpr int move_count = 16;
    const CellList moves = board.best_cells(move_count);
    std::vector<std::uint8_t> policies(board.area());
    for (std::uint64_t done = 0; done < evaluations && !moves.empty(); ++done) {
        const TrialMove move{board, moves[static_cast<int>(done % moves.size())]};
        const Summary summary = board.summary();
        const Clock::time_point start = Clock::now();
        static_cast<void>(network.evaluate(board, summary, policies));
        speed.elapsed += Clock::now() - start;
        ++speed.evaluations;
    }
}

}  // namespace

std::vector<KernelSpeed> measure_kernels(const std::shared_ptr<const Weights>& weights,
                                         std::span<const Position> positions,
                                         std::uint64_t evaluations) {
    const std::vector<network::Kernels> sets = network::supported_kernels();
    std::vector<KernelSpeed> speeds(sets.size());
    for (const Position& position : positions) {
        const Model model{weights, position.rule()};
        if (model.layers()[0] == nullptr) {
            return {};
        }
        Board board{position, model.linear};
        for (std::size_t set = 0; set < sets.size(); ++set) {
            speeds[set].name = sets[set].name;
            time_kernels(board, {model.layers(), position.size(), sets[set]}, evaluations,
                         speeds[set]);
        }
    }
    return speeds;
}

}  // namespace zeno
