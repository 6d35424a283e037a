#include "core/board/board.hpp"
#include "core/rating/model.hpp"

#include <doctest/doctest.h>
#include <hwy/targets.h>

#include <algorithm>
#include <set>

#include "core/game/referee.hpp"
#include "tests/core/random_positions.hpp"

namespace zeno::test {
namespace {

/// A shape without its width.
Shape narrowed(Shape shape) {
    switch (shape) {
        case Shape::wide_two:
            return Shape::two;
        case Shape::wide_open_two:
        case Shape::widest_open_two:
            return Shape::open_two;
        case Shape::wide_three:
            return Shape::three;
        case Shape::wide_open_three:
            return Shape::open_three;
        default:
            return shape;
    }
}

/// Finds shapes by trying stones, as they are defined.
class NaiveScanner {
public:
    NaiveScanner(const Position& position, Point point, Point step, Side side)
        : board_(position),
          point_(point),
          step_(step),
          side_(side),
          has_fouls_(position.rule() == Rule::renju && side == Side::black) {}

    /// Looks `stones` further stones ahead; weaker shapes than those come out as dead.
    Shape shape(int stones) {
        if (board_.wins_along(point_, step_, side_)) {
            return Shape::five;
        }
        if (board_.run_length(point_, step_, side_) >= 5) {
            return has_fouls_ ? Shape::foul : Shape::dead;
        }
        if (has_five_point()) {
            return four();
        }
        Shape best = Shape::dead;
        for (const Point next : stones > 0 ? board_.near(point_, step_) : std::vector<Point>{}) {
            best =
                std::max(best, lesser(board_.with(next, side_, [&] { return shape(stones - 1); })));
        }
        return best;
    }

private:
    bool has_five_point() { return board_.five_points(point_, step_, side_) > 0; }

    Shape four() {
        for (const Point stop : board_.near(point_, step_)) {
            if (!board_.with(stop, opponent(side_), [&] { return has_five_point(); })) {
                return Shape::four;
            }
        }
        return has_fouls_ && !board_.is_straight_four(point_, step_, side_) ? Shape::foul
                                                                            : Shape::open_four;
    }

    static Shape lesser(Shape shape) {
        constexpr std::array ladder{Shape::one,   Shape::open_one,   Shape::two,  Shape::open_two,
                                    Shape::three, Shape::open_three, Shape::four, Shape::open_four};
        const auto* rung = std::ranges::find(ladder, shape);
        return rung == ladder.end() || rung < ladder.begin() + 2 ? Shape::dead : *(rung - 2);
    }

    PlainBoard board_;
    Point point_;
    Point step_;
    Side side_;
    bool has_fouls_;
};

/// Everything that a board knows, in a form that compares.
std::vector<std::uint64_t> knowledge(const Board& board) {
    const Summary summary = board.summary();
    std::vector<std::uint64_t> facts{board.keys().key().identity(),
                                     static_cast<std::uint64_t>(summary.rating.count()),
                                     summary.own, summary.enemy};
    for (const Cell cell : board.best_cells(max_cells)) {
        facts.insert(facts.end(),
                     {static_cast<std::uint64_t>(cell), board.pattern(cell, Side::black).bits(),
                      board.pattern(cell, Side::white).bits()});
    }
    const CellList fours = board.cells_with(Side::black, threat::four);
    facts.insert(facts.end(), fours.begin(), fours.end());
    return facts;
}

void check_shapes(const Board& board, const Position& position, Point point) {
    for (const Side side : {Side::black, Side::white}) {
        for (int direction = 0; direction < direction_count; ++direction) {
            const Shape found =
                narrowed(board.pattern(position.size().index_of(point), side)[direction]);
            NaiveScanner scanner{position, point, PlainBoard::steps.at(direction), side};
            // Looking three stones ahead is slow, and needed only below a two.
            REQUIRE(found == scanner.shape(found >= Shape::two ? 2 : 3));
        }
    }
}

}  // namespace

TEST_CASE("shapes kept up move by move are those of a naive scanner") {
    std::mt19937 random{1};
    for (const Rule rule : all_rules) {
        const Model model{Weights::built_in(), rule};
        for (const Size size : {Size{5, 5}, Size{12, 7}, Size{32, 6}, Size{6, 32}}) {
            Position position{size, rule};
            Board board{position, model.linear};
            for (int stage = 0; stage < 3; ++stage) {
                for (const Point move : play_at_random(position, size.area() / 5, random)) {
                    board.play(size.index_of(move));
                }
                const std::vector<Point> points = free_points(position);
                for (int sample = 0; sample < 12; ++sample) {
                    check_shapes(board, position, points[random() % points.size()]);
                }
            }
        }
    }
}

TEST_CASE("fives and fouls on crowded boards are those of the plain rules") {
    std::mt19937 random{2};
    int fives = 0;
    int fouls = 0;
    for (int game = 0; game < 60; ++game) {
        Position position{{10, 10}, all_rules.at(game % all_rules.size())};
        for (const Point point : free_points(position)) {
            const unsigned roll = random() % 20;
            position.set(point, roll < 7 ? Stone::black : (roll < 10 ? Stone::white : Stone::none));
        }
        PlainBoard plain{position};
        for (const Point point : free_points(position)) {
            const Verdict verdict = judge_move(position, point);
            REQUIRE((verdict == Verdict::five) == plain.wins(point, Side::black));
            REQUIRE((verdict == Verdict::foul) == plain.is_foul(point, Side::black));
            fives += verdict == Verdict::five ? 1 : 0;
            fouls += verdict == Verdict::foul ? 1 : 0;
        }
    }
    CHECK(fives > 50);
    CHECK(fouls > 50);
}

TEST_CASE("two cells share a direction if a five could hold both, and never across an edge") {
    const std::array<Point, direction_count> steps{{{1, 0}, {0, 1}, {1, 1}, {1, -1}}};
    for (const Size size : {Size{5, 5}, Size{32, 6}, Size{6, 32}}) {
        const Lines lines{Position{size, Rule::freestyle}};
        int mistakes = 0;
        for (Cell a = 0; a < size.area(); ++a) {
            std::vector<unsigned> expected(size.area());
            for (int direction = 0; direction < direction_count; ++direction) {
                for (const int apart : {-4, -3, -2, -1, 1, 2, 3, 4}) {
                    const Point other{size.point_at(a).x + apart * steps.at(direction).x,
                                      size.point_at(a).y + apart * steps.at(direction).y};
                    if (size.contains(other)) {
                        expected[size.index_of(other)] = 1U << direction;
                    }
                }
            }
            for (Cell b = 0; b < size.area(); ++b) {
                mistakes += lines.direction_bit(a, b) == expected[b] ? 0 : 1;
            }
        }
        CHECK(mistakes == 0);
    }
}

TEST_CASE("after any moves and undos a board equals a fresh one") {
    std::mt19937 random{3};
    for (const Rule rule : all_rules) {
        const Model model{Weights::built_in(), rule};
        for (const Size size : {Size{7, 7}, Size{15, 9}, Size{32, 32}}) {
            std::vector history{Position{size, rule}};
            Board board{history.back(), model.linear};
            for (int step = 0; step < 60; ++step) {
                if (history.size() > 1 && random() % 3 == 0) {
                    history.pop_back();
                    board.undo();
                } else if (Position next = history.back(); !next.is_full()) {
                    for (const Point move : play_at_random(next, 1, random)) {
                        board.play(size.index_of(move));
                        history.push_back(next);
                    }
                }
                if (step % 6 == 0) {
                    REQUIRE(knowledge(board) == knowledge(Board{history.back(), model.linear}));
                }
            }
        }
    }
}

TEST_CASE("mirror images share a key, and a stored cell comes back mirrored with them") {
    std::mt19937 random{4};
    for (const Size size : {Size{15, 15}, Size{6, 6}, Size{12, 10}, Size{32, 32}}) {
        Position position{size, Rule::freestyle};
        const std::vector<Point> moves = play_at_random(position, 9, random);
        const SymmetricKeys keys{position};
        const Cell stored = keys.to_table(size.index_of(moves.front()), keys.key());
        for (int symmetry = 0; symmetry < symmetry_count(size); ++symmetry) {
            Position image{size, Rule::freestyle};
            for (const Point move : moves) {
                image.play(mirrored(move, size, symmetry));
            }
            const SymmetricKeys image_keys{image};
            CHECK(image_keys.key().identity() == keys.key().identity());
            CHECK(image_keys.from_table(stored, image_keys.key()) ==
                  size.index_of(mirrored(moves.front(), size, symmetry)));
        }
    }
}

TEST_CASE("keys tell apart the turn, the rule, the size and moves that are no mirror images") {
    std::set<std::uint64_t> keys;
    const auto add = [&](const Position& position) {
        keys.insert(SymmetricKeys{position}.key().identity());
    };
    for (const Point point : free_points(Position{{7, 7}, Rule::freestyle})) {
        Position position{{7, 7}, Rule::freestyle};
        position.play(point);
        add(position);
    }
    CHECK(keys.size() == 10);
    Position empty{{7, 7}, Rule::freestyle};
    add(empty);
    empty.set_side_to_move(Side::white);
    add(empty);
    add(Position{{7, 7}, Rule::renju});
    add(Position{{7, 8}, Rule::freestyle});
    CHECK(keys.size() == 14);
}

TEST_CASE("every instruction set that this machine has gives the same board and search") {
    std::mt19937 random{5};
    Position position{{13, 13}, Rule::standard};
    play_at_random(position, 14, random);
    const Model model{Weights::built_in(), position.rule()};
    std::set<std::vector<std::uint64_t>> results;
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        Engine engine{small_settings()};
        std::vector<std::uint64_t> facts = knowledge(Board{position, model.linear});
        for (const MoveReport& move : think(engine, position, 3000).moves) {
            facts.push_back(move.effort);
        }
        results.insert(facts);
    }
    hwy::SetSupportedTargetsForTest(0);
    CHECK(results.size() == 1);
}

}  // namespace zeno::test
