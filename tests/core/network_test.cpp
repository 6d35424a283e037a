#include <doctest/doctest.h>
#include <hwy/targets.h>

#include <random>

#include "core/network/network.hpp"
#include "core/rating/model.hpp"
#include "tests/core/random_positions.hpp"

namespace zeno::test {
namespace {

using network::Layers;
using network::Network;

constexpr network::Architecture deep{.groups = 1, .least_grades = 2, .blocks = 2};
constexpr network::Architecture wide{.groups = 2, .least_grades = 3, .blocks = 1};

/// Weights up to their limits divided by `divisor`. At 1 every clamp is reached.
Layers random_layers(network::Architecture architecture, int divisor, std::mt19937& random) {
    const auto fill = [&](auto& weights, int limit) {
        limit /= limit == network::max_head_bias ? divisor : 1;
        for (auto& weight : weights) {
            weight = (static_cast<int>(random() % (2 * limit + 1)) - limit) / divisor;
        }
    };
    return {architecture, fill};
}

/// Every cell's policy, and then the uncertainty and the rating.
std::vector<int> outputs(Network& network, Board& board) {
    std::vector<std::uint8_t> policies(board.area());
    const auto verdict = network.evaluate(board, board.summary(), policies);
    std::vector<int> all(policies.begin(), policies.end());
    all.push_back(verdict.uncertainty.count());
    all.push_back(verdict.rating.count());
    return all;
}

std::vector<int> plain_outputs(const Layers& layers, const Position& position, const Model& model) {
    Network network{{&layers, &layers}, position.size(), network::plain_kernels()};
    Board board{position, model.linear};
    return outputs(network, board);
}

/// All that a set of kernels works out, before any of it is cut down to a rating or a policy.
std::vector<int> raw_outputs(const network::Kernels& kernels, const Layers& layers,
                             const Board& board, network::Activations& activations, Size size) {
    network::LiveList list{size};
    const auto cells = kernels.list_live(board, layers.architecture.least_grades, list);
    network::Values<network::extra_inputs> extras;
    extras.fill(static_cast<std::int16_t>(cells.size() % 300));
    kernels.run(layers, cells, extras, activations);
    std::vector<int> all(activations.outcomes.begin(), activations.outcomes.end());
    std::copy_n(activations.logits.begin(), cells.size(), std::back_inserter(all));
    for (const auto& [rows, place] : cells) {
        all.insert(all.end(), rows.lines.begin(), rows.lines.end());
        all.insert(all.end(), {rows.mover, rows.waiter, rows.edge, place});
    }
    return all;
}

/// Each set keeps its activations from one position to the next, and the plain one starts afresh.
void check_kernels(const Layers& layers, Size size, Rule rule, std::mt19937& random) {
    const Model model{Weights::built_in(), rule};
    const std::vector<network::Kernels> sets = network::supported_kernels();
    std::vector activations(sets.size(), network::Activations{layers.architecture, size});
    for (const int stones : {size.area() / 5, 0, size.area() / 12, 1, size.area() / 2}) {
        Position position{size, rule};
        play_at_random(position, stones, random);
        const Board board{position, model.linear};
        network::Activations fresh{layers.architecture, size};
        const std::vector<int> expected =
            raw_outputs(network::plain_kernels(), layers, board, fresh, size);
        for (std::size_t set = 0; set < sets.size(); ++set) {
            CAPTURE(sets[set].name);
            REQUIRE(raw_outputs(sets[set], layers, board, activations[set], size) == expected);
        }
    }
}

}  // namespace

TEST_CASE("whatever it saw before, every instruction set gives the bits of a fresh plain network") {
    std::mt19937 random{5};
    for (const network::Architecture architecture : {network::Architecture{}, deep, wide}) {
        for (const int divisor : {1, 12}) {
            const Layers layers = random_layers(architecture, divisor, random);
            check_kernels(layers, {5, 6}, Rule::freestyle, random);
            check_kernels(layers, {15, 15}, Rule::renju, random);
            check_kernels(layers, {32, 9}, Rule::caro, random);
        }
    }
}

TEST_CASE("a cell is live if its shapes have enough grades, and the others share one policy") {
    constexpr Size size{15, 15};
    std::mt19937 random{7};
    const Model model{Weights::built_in(), Rule::freestyle};
    Position position{size, Rule::freestyle};
    position.play({7, 7});
    const std::vector<int> policies =
        plain_outputs(random_layers(deep, 6, random), position, model);
    const int idle = policies[0];
    for (Cell cell = 0; cell < size.area(); ++cell) {
        const int across = std::abs(size.point_at(cell).x - 7);
        const int down = std::abs(size.point_at(cell).y - 7);
        const int distance = std::max(across, down);
        const bool makes_an_open_two =
            distance > 0 && distance <= 3 && (across * down == 0 || across == down);
        CHECK((policies[cell] != idle) == makes_an_open_two);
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
    const Layers layers = random_layers(deep, 8, random);
    const Model model{Weights::built_in(), Rule::standard};
    Position position{size, Rule::standard};
    const std::vector<Point> moves = play_at_random(position, 25, random);
    const std::vector<int> expected = plain_outputs(layers, position, model);

    // A quarter turn and a mirror make all eight.
    for (const bool turns : {false, true}) {
        const auto image = [&](Point point) {
            return Point{point.y, turns ? size.width - 1 - point.x : point.x};
        };
        Position mirrored{size, Rule::standard};
        std::ranges::for_each(moves, [&](Point move) { mirrored.play(image(move)); });
        const std::vector<int> seen = plain_outputs(layers, mirrored, model);
        std::vector<int> put_back = seen;
        for (int cell = 0; cell < size.area(); ++cell) {
            put_back[cell] = seen[size.index_of(image(size.point_at(cell)))];
        }
        CHECK(seen != expected);
        CHECK(put_back == expected);
    }
}

}  // namespace zeno::test
