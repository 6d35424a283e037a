// network-answers WEIGHTS GAMES: for network_test.py, a line for each sample of the games, with the
// engine's rating, its uncertainty and its policy of each cell.

#include <exception>
#include <iostream>
#include <vector>

#include "core/network/network.hpp"
#include "core/rating/weights.hpp"
#include "protocol/text/settings_text.hpp"
#include "tournaments/training/data/sampler.hpp"

namespace zeno::tournaments {
namespace {

void print_answers(const Weights& weights, GameReader games) {
    const auto print = [&](const Sample& sample) {
        const Rule rule = sample.game.rule;
        network::Network network{
            {weights.layers(rule, Side::black), weights.layers(rule, Side::white)},
            sample.game.size};
        std::vector<std::uint8_t> policies(sample.board.area());
        const auto verdict = network.evaluate(sample.board, sample.board.summary(), policies);
        std::cout << verdict.rating.count() << ' ' << verdict.uncertainty.count();
        for (const int policy : policies) {
            std::cout << ' ' << policy;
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
