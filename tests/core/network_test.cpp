#include <doctest/doctest.h>
#include <hwy/targets.h>

#include <random>
#include <set>

#include "core/network/incremental_evaluator.hpp"
#include "core/rating/model.hpp"
#include "tests/core/random_positions.hpp"

namespace zeno::test {
namespace {

using network::IncrementalEvaluator;
using network::Layers;

constexpr network::Architecture largest{network::max_groups, true, true, true, true};

/// Weights up to their limits divided by `divisor`. At 1 every clamp is reached.
Layers random_layers(network::Architecture architecture, int divisor, std::mt19937& random) {
    Layers layers{architecture};
    layers.for_each_part([&](auto& weights, int limit) {
        limit /= limit == network::max_head_bias ? divisor : 1;
        for (auto& weight : weights) {
            weight = (static_cast<int>(random() % (2 * limit + 1)) - limit) / divisor;
        }
    });
    for (network::Group& group : layers.groups) {
        group.rows[0] = {};
    }
    return layers;
}

/// Every cell's policy, then the head's logits and policy weights.
std::vector<int> outputs(IncrementalEvaluator& evaluator, Board& board) {
    evaluator.evaluate(board, board.summary());
    std::vector<CellScore> scores(board.area());
    evaluator.write_policy_scores(board, scores.data());
    std::vector<int> all(scores.begin(), scores.end());
    std::ranges::copy(evaluator.head().outcomes, std::back_inserter(all));
    for (const network::CellFeatures& weights : evaluator.head().policy_weights) {
        std::ranges::copy(weights, std::back_inserter(all));
    }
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
    for (const auto& [architecture, divisor] : {std::pair{network::Architecture{}, 1},
                                                {{}, 12},
                                                {largest, 1},
                                                {{1, true, true, true, true}, 12}}) {
        const Layers layers = random_layers(architecture, divisor, random);
        for (const auto& [size, rule] : {std::pair{Size{5, 6}, Rule::freestyle},
                                         {Size{15, 15}, Rule::renju},
                                         {Size{32, 19}, Rule::caro}}) {
            Position position{size, rule};
            play_at_random(position, size.area() / 8, random);
            check_walk(layers, position, random);
        }
    }
}

TEST_CASE("half lines have a row each, which is the same from either end and for either side") {
    const auto rows = [](std::string_view nearest_first, Side mover) {
        Window window{0, 0};
        for (int place = 0; place < reach; ++place) {
            const unsigned cell = std::string_view{"#XO."}.find(nearest_first[place]);
            window.after |= cell << (place * bits_per_cell);
            window.before |= cell << ((reach - 1 - place) * bits_per_cell);
        }
        return network::half_lines_of(window, mover);
    };
    CHECK(rows("X.OO#", Side::black)[0] == rows("X.OO#", Side::black)[1]);
    CHECK(rows("X.OO#", Side::black) == rows("O.XX#", Side::white));
    CHECK(rows("X.#O.", Side::black) == rows("X.###", Side::black));

    std::set<int> all;
    for (unsigned cells = 0; cells <= Window::half_mask; ++cells) {
        all.insert(network::half_lines_of({cells, cells}, Side::white)[0]);
    }
    CHECK(all.size() == network::half_line_count);
    CHECK(*all.begin() == network::first_half_line_row);
    CHECK(*all.rbegin() == largest.row_count() - 1);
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
    const Layers layers = random_layers(largest, 12, random);
    const Model model{Weights::built_in(), Rule::standard};
    Position position{size, Rule::standard};
    const std::vector<Point> moves = play_at_random(position, 25, random);
    const std::vector<int> expected = fresh_outputs(layers, position, model);

    // A quarter turn and a mirror make all eight.
    for (const bool turns : {false, true}) {
        const auto image = [&](Point point) {
            return Point{point.y, turns ? size.width - 1 - point.x : point.x};
        };
        Position mirrored{size, Rule::standard};
        std::ranges::for_each(moves, [&](Point move) { mirrored.play(image(move)); });
        const std::vector<int> seen = fresh_outputs(layers, mirrored, model);
        std::vector<int> put_back = seen;
        for (int cell = 0; cell < size.area(); ++cell) {
            put_back[cell] = seen[size.index_of(image(size.point_at(cell)))];
        }
        CHECK(seen != expected);
        CHECK(put_back == expected);
    }
}

}  // namespace zeno::test
