// Calls into each header that the manual names, as a program for release 0.1.0 could.

#include <core/book/book.hpp>
#include <core/book/book_format.hpp>
#include <core/engine.hpp>
#include <core/game/referee.hpp>
#include <core/rating/weights.hpp>
#include <core/time/time_budget.hpp>
#include <iostream>

int main() {
    zeno::Position position{{15, 15}, zeno::Rule::renju};
    for (const zeno::Point point : {zeno::Point{6, 7}, {8, 7}, {7, 6}, {7, 8}}) {
        position.set(point, zeno::Stone::black);
    }
    position.set({5, 4}, zeno::Stone::white);
    position.set_side_to_move(zeno::Side::white);
    const zeno::Point foul = zeno::forbidden_points(position).at(0);
    std::cout << "foul " << foul.x << ',' << foul.y << '\n';

    const auto budget = zeno::plan_time({std::chrono::seconds{1}, std::nullopt}, position);
    std::cout << "time " << budget.value_or(zeno::TimeBudget{}).limit.count() << '\n';

    // White is lost there, and a book advises no move that loses.
    position.set({7, 6}, zeno::Stone::none);
    position.set({7, 8}, zeno::Stone::none);

    zeno::Settings settings;
    settings.weights = zeno::Weights::built_in();
    zeno::Engine engine{settings};
    engine.set_position(position);
    zeno::Limits limits;
    limits.positions = 500;
    const zeno::Report report = engine.think(limits);

    zeno::Book book{position.size(), position.rule()};
    engine.record(book, report);
    const zeno::Book copy = zeno::decode_book(zeno::encode_book(book));
    engine.restore(copy);
    const bool advises =
        copy.advice(position, 1).value_or(zeno::MoveReport{}).move == report.moves.at(0).move;
    std::cout << "book " << (advises ? "agrees" : "differs") << '\n';
}
