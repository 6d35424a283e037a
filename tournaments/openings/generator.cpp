#include "tournaments/openings/generator.hpp"

#include <algorithm>
#include <cstdlib>

#include "core/game/referee.hpp"
#include "core/player/random.hpp"
#include "protocol/text/notation.hpp"

namespace zeno::tournaments {
namespace {

constexpr int max_candidates = 400;
/// A screening search costs this fraction of the full search, and allows twice the imbalance.
constexpr std::uint64_t screening_divisor = 16;

/// Stones in a small square, so that they bear on each other. The square may touch an edge, which
/// is one of the few things that offset the first move.
std::vector<Point> scattered_stones(const OpeningRecipe& recipe, Random& random) {
    const int count = random.between(recipe.min_stones, recipe.max_stones);
    const int span =
        std::min({random.between(5, 7) + count / 8, recipe.size.width, recipe.size.height});
    const Point corner{random.between(0, recipe.size.width - span),
                       random.between(0, recipe.size.height - span)};
    std::vector<Point> square;
    square.reserve(Size{span, span}.area());
    for (int i = 0; i < span * span; ++i) {
        square.push_back({corner.x + i % span, corner.y + i / span});
    }
    random.shuffle(square);

    Position position{recipe.size, recipe.rule};
    std::vector<Point> moves;
    for (const Point point : square) {
        if (position.stone_count() < count && judge_move(position, point) == Verdict::play_on) {
            position.play(point);
            moves.push_back(point);
        }
    }
    return moves;
}

int searched_rating(Engine& judge, std::uint64_t positions) {
    Limits limits;
    limits.positions = std::max<std::uint64_t>(positions, 1);
    limits.hurry_only_move = false;
    return judge.think(limits).rating;
}

}  // namespace

GeneratedOpening balanced_opening(Engine& judge, const OpeningRecipe& recipe, std::uint64_t index) {
    Random random{recipe.seed, index};
    GeneratedOpening best;
    for (int candidate = 0; candidate < max_candidates; ++candidate) {
        const std::vector<Point> moves = scattered_stones(recipe, random);
        judge.set_position(protocol::position_after(recipe.size, recipe.rule, moves));
        judge.clear();
        int rating = searched_rating(judge, recipe.positions / screening_divisor);
        if (std::abs(rating) <= 2 * recipe.max_rating) {
            rating = searched_rating(judge, recipe.positions);
        }
        if (candidate == 0 || std::abs(rating) < std::abs(best.rating)) {
            best = {moves, rating};
        }
        if (std::abs(best.rating) <= recipe.max_rating) {
            break;
        }
    }
    judge.clear();
    return best;
}

}  // namespace zeno::tournaments
