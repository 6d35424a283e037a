// network-answers WEIGHTS GAMES: for network_test.py, a line for each sample of the games, with the
// engine's logit of a forced win and its policy of each cell.

#include <cmath>
#include <exception>
#include <iostream>
#include <vector>

#include "core/network/incremental_evaluator.hpp"
#include "core/rating/weights.hpp"
#include "protocol/text/settings_text.hpp"
#include "tournaments/training/data/sampler.hpp"

namespace zeno::tournaments {
namespace {

void print_answers(const Weights& weights, GameReader games) {
    const network::Kernels kernels = network::supported_kernels().front();
    const auto print = [&](const Sample& sample) {
        Board& board = sample.board;
        network::IncrementalEvaluator evaluator{
            *weights.layers(sample.game.rule, board.side_to_move()), kernels, sample.game.size};
        evaluator.evaluate(board, board.summary());
        std::cout << std::ldexp(evaluator.head().outcomes[network::forced_win_output],
                                -network::head_places - network::weight_places);
        std::vector<CellScore> scores(board.area());
        evaluator.write_policy_scores(board, scores.data());
        for (const CellScore score : scores) {
            std::cout << ' ' << policy_of(score).count();
        }
        std::cout << '\n';
    };
    for (std::size_t index = 0; index < games.count(); ++index) {
        Sampler({}).sample(games.read(index), {}, print);
    }
}

}  // namespace
}  // namespace zeno::tournaments

int main(int argc, char** argv) {
    try {
        const std::vector<std::string> words(argv, argv + argc);
        zeno::tournaments::print_answers(*zeno::protocol::load_weights(words.at(1)),
                                         zeno::tournaments::GameReader(words.at(2)));
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
