#include "core/book/book.hpp"

#include <doctest/doctest.h>

#include <algorithm>

#include "core/book/book_format.hpp"
#include "core/engine.hpp"
#include "core/position/symmetry.hpp"
#include "protocol/text/notation.hpp"
#include "protocol/text/settings_text.hpp"

namespace zeno {
namespace {

struct Study {
    explicit Study(std::string_view moves, std::uint64_t positions = 3000)
        : position(protocol::position_after({}, Rule::freestyle, protocol::parse_moves(moves))) {
        Settings settings;
        settings.memory_bytes = 8 << 20;
        // Without the network and the tail, a short search falls for the traps that these tests
        // need.
        settings.weights = protocol::load_weights(ZENO_CORE "/rating/weights.bin");
        settings.tuning.tail_from = 16384;
        engine.configure(settings);
        engine.set_position(position);
        report = think(positions);
        engine.record(book, report);
    }
    Report think(std::uint64_t positions) {
        Limits limits;
        limits.positions = positions;
        return engine.think(limits);
    }

    Position position;
    Engine engine;
    Report report;
    Book book{{}, Rule::freestyle};
};

constexpr std::uint64_t endless_search = ~std::uint64_t{0};

TEST_CASE("a restored table has the efforts and ratings that were recorded") {
    const Study first{"c3d4f3e6"};
    Study second{"c3d4f3e6", 1};
    second.engine.restore(decode_book(encode_book(first.book)));
    CHECK(second.engine.table().used == first.book.records().size());
    Book again{{}, Rule::freestyle};
    second.engine.record(again, first.report);
    CHECK(encode_book(again) == encode_book(first.book));
    CHECK(second.think(1).moves.front().effort >= first.report.moves.front().effort / 2);
}

TEST_CASE("a book's move is mirrored with the position") {
    const Study study{"c3d4f3e6"};
    for (int symmetry = 0; symmetry < max_symmetries; ++symmetry) {
        std::vector<Point> moves = protocol::parse_moves("f3e6c3d4");
        std::ranges::transform(moves, moves.begin(),
                               [&](Point move) { return mirrored(move, {}, symmetry); });
        const auto advice =
            study.book.advice(protocol::position_after({}, Rule::freestyle, moves), 1000);
        CHECK(advice.value().move == mirrored(study.report.moves.front().move, {}, symmetry));
    }
}

TEST_CASE("below the analysed position a book advises only where it knows more than a search") {
    const Study study{"c3d4f3e6"};
    Position next = study.position;
    next.play(study.report.moves.front().move);
    CHECK(next.is_free(study.book.advice(next, 10).value().move));
    CHECK_FALSE(study.book.advice(next, endless_search));
    CHECK_FALSE(study.book.advice(
        protocol::position_after({}, Rule::freestyle, protocol::parse_moves("a1")), 0));
}

TEST_CASE("a refutation reaches every position above it") {
    const std::string above = "h8i7j6g6f6g7h7h5g8f8i5f9h4g3i6";
    const Point refuted = protocol::parse_moves("e9").front();
    const Study first{above, 300};
    const Study second{above + "e9", 20'000};
    REQUIRE(first.book.advice(first.position, 10).value().move == refuted);
    REQUIRE(second.report.outcome == Outcome::win);

    Book book = first.book;
    SUBCASE("when it is recorded") {
        const auto stored_move = [&] {
            return book.find(first.engine.key()).value().entry.moves[0];
        };
        const auto before = stored_move();
        second.engine.record(book, second.report);
        CHECK(stored_move() != before);
    }
    SUBCASE("when the records are only joined") {
        book.add({second.book.records().begin(), second.book.records().end()});
    }
    CHECK(book.advice(first.position, 1).value().move != refuted);
    CHECK_FALSE(book.advice(first.position, 2000));
    Engine engine;
    engine.set_position(first.position);
    Limits limits;
    limits.positions = 2000;
    REQUIRE_FALSE(engine.consult(book, limits));
    CHECK(engine.think(limits).moves.front().move != refuted);
}

TEST_CASE("a lost position makes the move to it a win, though no search began there") {
    const Study lost{"h8a1i8a3j8a5g8"};
    const Position before =
        protocol::position_after({}, Rule::freestyle, protocol::parse_moves("h8a1i8a3j8a5"));
    const MoveReport advice = lost.book.advice(before, endless_search).value();
    CHECK(advice.move == protocol::parse_moves("g8").front());
    CHECK(advice.plies == 3);
}

TEST_CASE("a shallow book does not stand in for a deep search") {
    Study study{"h8i7j8k8l8i9i8g8k7h9j9f7i10j7h7k10l6l9i6j6m5n4m7l5", 200};
    study.engine.clear();
    Limits limits;
    limits.positions = 20'000;
    REQUIRE_FALSE(study.engine.consult(study.book, limits));
    CHECK(study.engine.think(limits).outcome == Outcome::win);
}

TEST_CASE("a stored book finds what it holds, and nothing once its file is gone") {
    const Study study{"c3d4f3e6"};
    std::string bytes = encode_book(study.book);
    const StoredBook stored{[&](std::uint64_t offset, std::size_t count) {
        return bytes.substr(std::min<std::size_t>(offset, bytes.size()), count);
    }};
    REQUIRE(study.book.count() > 1000);
    for (const Book::Record& record : study.book.records()) {
        REQUIRE(stored.find(record.identity).value().entry.effort == record.entry.effort);
        REQUIRE_FALSE(stored.find(record.identity + 1));
    }
    CHECK_FALSE(stored.find(0));
    bytes.clear();
    CHECK_FALSE(stored.advice(study.position, 1));
}

TEST_CASE("a book keeps proofs, and when full its best-searched positions") {
    const Study won{"h8a1i8a3j8a5"};
    CHECK(won.book.advice(won.position, endless_search).value().outcome == Outcome::win);

    Book book{{}, Rule::freestyle};
    book.add({{1, {.score = Score::win_in(3), .effort = 5}}, {2, {.score = {}, .effort = 4}}});
    book.add({{1, {.score = {}, .effort = 90}}, {3, {.score = {}, .effort = 9}}}, 2);
    REQUIRE(book.records().size() == 2);
    CHECK(book.records()[0].entry.score == Score::win_in(3));
    CHECK(book.records()[1].identity == 3);
}

TEST_CASE("any damage to a book's bytes is noticed") {
    const std::string bytes = encode_book(Study{"h8", 5}.book);
    for (std::size_t i = 0; i < std::min<std::size_t>(bytes.size(), 200); ++i) {
        std::string flipped = bytes;
        flipped[i] ^= 4;
        CHECK_THROWS_AS(static_cast<void>(decode_book(flipped)), std::invalid_argument);
        CHECK_THROWS_AS(static_cast<void>(decode_book(bytes.substr(0, i))), std::invalid_argument);
    }
    std::string newer = bytes;
    newer[8] = 2;
    CHECK_THROWS_WITH(static_cast<void>(decode_book(newer)), doctest::Contains("version 2"));
    CHECK_THROWS_WITH(static_cast<void>(decode_book(bytes + '\n')), doctest::Contains("goes on"));
}

}  // namespace
}  // namespace zeno
