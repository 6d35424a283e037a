#include "core/player/book_lines.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <set>

#include "core/engine.hpp"
#include "protocol/text/notation.hpp"

namespace zeno {

TEST_CASE("a book grows from its start along the best moves, both wider and deeper") {
    const Position root =
        protocol::position_after({}, Rule::freestyle, protocol::parse_moves("c3d4f3e6"));
    Book book{root.size(), root.rule()};
    Engine engine;
    Limits limits;
    limits.positions = 300;
    BookFrontier frontier{root, 100};
    std::vector<std::vector<Point>> lines;
    std::set<std::uint64_t> keys;
    while (lines.size() < 20) {
        const std::vector<Point> line = frontier.next(book).value();
        if (lines.size() == 1) {
            CHECK(line == std::vector{book.moves(root).front().move});
        }
        Position position = root;
        for (const Point move : lines.emplace_back(line)) {
            position.play(move);
        }
        engine.set_position(position);
        engine.record(book, engine.think(limits));
        keys.insert(engine.key());
    }
    const auto of_length = [&](std::size_t length) {
        return std::ranges::count_if(lines,
                                     [=](const auto& line) { return line.size() == length; });
    };
    CHECK(lines.front().empty());
    CHECK(keys.size() == lines.size());
    CHECK(of_length(1) > 1);
    CHECK(of_length(2) > 0);
    const std::vector<Point> resumed = BookFrontier{root, 100}.next(book).value();
    CHECK(std::ranges::count(lines, resumed) == 0);
}

}  // namespace zeno
