#include <doctest/doctest.h>
#include <hwy/targets.h>

#include <memory>
#include <random>

#include "core/network/incremental_evaluator.hpp"
#include "core/rating/model.hpp"
#include "tests/core/random_positions.hpp"

namespace zeno::test {
namespace {

using network::IncrementalEvaluator;
using network::Layers;

/// Weights up to their limits divided by `divisor`. At 1 every clamp is reached.
std::unique_ptr<Layers> random_layers(int divisor, std::mt19937& random) {
    const auto fill = [&](auto& weights, int limit) {
        for (auto& weight : weights) {
            weight = (static_cast<int>(random() % (2 * limit + 1)) - limit) / divisor;
        }
    };
    const auto fill_dense = [&](auto& layer) {
        for (auto& pair : layer.weights) {
            fill(pair, network::max_head_weight);
        }
        fill(layer.biases, network::max_head_bias / divisor);
    };
    auto layers = std::make_unique<Layers>();
    for (network::InputRow& row : std::span{layers->rows}.subspan(1)) {
        fill(row.kept, network::max_row_weight);
        fill(row.sent, network::max_row_weight);
    }
    for (auto& by_distance : layers->message_kernel) {
        for (auto& message_kernel : by_distance) {
            fill(message_kernel, INT16_MAX);
        }
    }
    fill_dense(layers->first);
    fill_dense(layers->second);
    fill_dense(layers->outcomes);
    fill_dense(layers->policy);
    return layers;
}

/// Every cell's policy, then the head's logits and policy weights.
std::vector<int> outputs(IncrementalEvaluator& evaluator, Board& board) {
    evaluator.evaluate(board, board.summary());
    std::vector<CellScore> scores(board.area());
    evaluator.write_policy_scores(board, scores.data());
    std::vector<int> all(scores.begin(), scores.end());
    std::ranges::copy(evaluator.head().outcomes, std::back_inserter(all));
    std::ranges::copy(evaluator.head().policy_weights, std::back_inserter(all));
    return all;
}

std::vector<int> fresh_outputs(const Layers& layers, const Position& position, const Model& model) {
    IncrementalEvaluator evaluator{layers, network::plain_kernels(), position.size()};
    Board board{position, model.linear};
    return outputs(evaluator, board);
}

/// Plays and takes back at random, and lets the evaluators look only now and then.
void check_walk(const Layers& layers, Position position, std::mt19937& random) {
    const Model model{Weights::built_in(), position.rule()};
    Board board{position, model.linear};
    std::vector<IncrementalEvaluator> evaluators;
    for (const network::Kernels& kernels : network::supported_kernels()) {
        evaluators.emplace_back(layers, kernels, position.size());
    }
    std::vector<Position> history;
    for (int step = 0; step < 40; ++step) {
        if (!history.empty() && (position.is_full() || random() % 3 == 0)) {
            position = history.back();
            history.pop_back();
            board.undo();
        } else {
            const Position before = position;
            for (const Point move : play_at_random(position, 1, random)) {
                history.push_back(before);
                board.play(position.size().index_of(move));
            }
        }
        if (position.side_to_move() == Side::black && random() % 2 == 0) {
            const std::vector<int> expected = fresh_outputs(layers, position, model);
            for (IncrementalEvaluator& evaluator : evaluators) {
                REQUIRE(outputs(evaluator, board) == expected);
            }
        }
    }
}

}  // namespace

TEST_CASE("after moves and undos, every instruction set gives the bits of a fresh plain network") {
    std::mt19937 random{5};
    for (const int divisor : {1, 12}) {
        const std::unique_ptr<Layers> layers = random_layers(divisor, random);
        for (const auto& [size, rule] : {std::pair{Size{5, 6}, Rule::freestyle},
                                         {Size{15, 15}, Rule::renju},
                                         {Size{32, 19}, Rule::caro}}) {
            Position position{size, rule};
            play_at_random(position, size.area() / 8, random);
            check_walk(*layers, position, random);
        }
    }
}

#ifdef __aarch64__
TEST_CASE("ARM64 without AES has vector kernels") {
    hwy::SetSupportedTargetsForTest(HWY_SCALAR);  // What Highway finds on such a CPU.
    const std::string_view fastest = network::supported_kernels().front().name;
    hwy::SetSupportedTargetsForTest(0);
    CHECK(fastest.starts_with("NEON"));
}
#endif

TEST_CASE("the network sees mirror images alike") {
    constexpr Size size{11, 11};
    std::mt19937 random{6};
    const std::unique_ptr<Layers> layers = random_layers(12, random);
    const Model model{Weights::built_in(), Rule::standard};
    Position position{size, Rule::standard};
    const std::vector<Point> moves = play_at_random(position, 25, random);
    const std::vector<int> expected = fresh_outputs(*layers, position, model);

    // A quarter turn and a mirror make all eight.
    for (const bool turns : {false, true}) {
        const auto image = [&](Point point) {
            return Point{point.y, turns ? size.width - 1 - point.x : point.x};
        };
        Position mirrored{size, Rule::standard};
        std::ranges::for_each(moves, [&](Point move) { mirrored.play(image(move)); });
        const std::vector<int> seen = fresh_outputs(*layers, mirrored, model);
        std::vector<int> put_back = seen;
        for (int cell = 0; cell < size.area(); ++cell) {
            put_back[cell] = seen[size.index_of(image(size.point_at(cell)))];
        }
        CHECK(seen != expected);
        CHECK(put_back == expected);
    }
}

}  // namespace zeno::test
