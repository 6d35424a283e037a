#include "tournaments/training/play/self_player.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <set>

#include "protocol/text/notation.hpp"

namespace zeno::tournaments {
namespace {

SelfPlayer self_player(std::uint64_t positions) {
    static const std::atomic<bool> never = false;
    Settings settings;
    settings.memory_bytes = 4 << 20;
    return {settings, {positions, std::nullopt}, 1, never};
}

SelfPlayGame game_rated(const std::vector<int>& ratings) {
    SelfPlayGame game;
    for (const int rating : ratings) {
        game.searches.push_back({.rating = rating});
    }
    return game;
}

TEST_CASE("a collapse is the steepest fall of one side's rating") {
    CHECK(find_collapse(game_rated({0, 20, -250, 100, -200, 900, -2000, 29990})) == 0);
    CHECK(find_collapse(game_rated({0, 20, -50, 100, -60, 900, -2000, 29990})) == 4);
    CHECK(find_collapse(game_rated({0, 0, 29990})) == 1);
    CHECK_FALSE(find_collapse(game_rated({0, 60, -120, 180, -240, 300, -360})).has_value());
    CHECK_FALSE(find_collapse({}).has_value());
}

TEST_CASE("a review finds the defence that the loser missed, and confirms the winning move") {
    // White leaves an open three alone, and Black makes an open four.
    SelfPlayGame game;
    game.opening = protocol::parse_moves("h8 h9 i8 i9 j8");
    game.searches = {{0, Outcome::open, {{.move = protocol::parse_moves("a1").front()}}},
                     {29990, Outcome::win, {{.move = protocol::parse_moves("a15").front()}}}};
    const SelfPlayGame played = game;
    const std::vector<SelfPlayGame> branches = self_player(20).review(game, 0);
    REQUIRE(branches.size() == 2);
    const std::vector<Point> ends = protocol::parse_moves("g8 k8");
    for (const SelfPlayGame& branch : branches) {
        CHECK(std::ranges::count(ends, branch.searches.front().moves.front().move) == 1);
    }
    CHECK(branches[0].opening == played.moves_until(1));
    CHECK(branches[0].winner == Side::black);
    CHECK(branches[1].opening == played.opening);
    CHECK(game.moves_until(2) == played.moves_until(2));

    game.searches[1].moves = {branches[0].searches[0].moves[0]};
    CHECK(self_player(20).review(game, 0).size() == 1);
    CHECK(game.searches[1].rating == branches[0].searches[0].rating);
}

TEST_CASE("self-play starts from every kind of opening, and its games differ") {
    SelfPlayer player = self_player(20);
    std::set<std::size_t> stones;
    std::set<std::string> games;
    int standard = 0;
    int branches = 0;
    constexpr std::uint32_t count = 150;
    for (std::uint32_t number = 0; number < count; ++number) {
        const GameRecord record = player.play({Rule::renju, {}}, number).value();
        const std::vector<Point>& opening = record.game.opening;
        stones.insert(opening.size());
        games.insert(protocol::move_names(record.game.moves_until(record.game.searches.size())));
        standard += opening.size() >= 3 && opening[0] == Point{7, 7} && opening[1].y == 8 ? 1 : 0;
        branches += static_cast<int>(record.branches.size());
    }
    CHECK(stones == std::set<std::size_t>{0, 1, 2, 3, 4, 5, 6, 7, 8, 9});
    // Two short games from one of the few standard openings may agree by chance.
    CHECK(games.size() >= count - 2);
    CHECK(standard > 30);
    CHECK(branches > 10);
}

TEST_CASE("self-play takes given openings in turn, and varies what follows") {
    SelfPlayer player = self_player(20);
    const std::vector<std::vector<Point>> openings{{{2, 2}, {3, 4}}, {{9, 9}, {9, 11}, {12, 8}}};
    std::set<std::string> starts;
    for (std::uint32_t number = 0; number < 12; ++number) {
        std::vector<Point> start = player.play({}, number, 0, openings).value().game.opening;
        starts.insert(protocol::move_names(start));
        start.resize(openings[number % 2].size());
        CHECK(start == openings[number % 2]);
    }
    CHECK(starts.size() > 6);
}

TEST_CASE("a detour leaves the game by a rated move that was not played") {
    SelfPlayer player = self_player(30);
    const GameRecord record = player.play({Rule::renju, {}}, 3, 300).value();
    const SelfPlayGame& game = record.game;
    const std::vector<Point> course = game.moves_until(game.searches.size());
    CHECK(record.detours.size() > game.searches.size());
    std::size_t longest = 0;
    for (const SelfPlayGame& detour : record.detours) {
        const auto turn = std::ranges::mismatch(detour.opening, course).in1;
        REQUIRE(turn != detour.opening.end());
        const SearchRecord& left =
            game.searches.at(turn - detour.opening.begin() - game.opening.size());
        CHECK(std::ranges::count(left.moves, *turn, &MoveReport::move) == 1);
        CHECK(detour.searches.size() == 1);
        longest = std::max<std::size_t>(longest, detour.opening.end() - turn);
    }
    CHECK(longest == 6);
    CHECK(player.play({Rule::renju, {}}, 3).value().detours.empty());
}

TEST_CASE("leagues get equal shares of the time, also with several games in progress") {
    constexpr std::array seconds{1.0, 10.0, 4.0};
    std::array<double, 3> spent{};
    TimeSharer sharer(seconds.size());
    for (int turn = 0; turn < 200; ++turn) {
        for (const std::size_t league : {sharer.begin_game(), sharer.begin_game()}) {
            sharer.end_game(league, std::chrono::duration<double>(seconds.at(league)));
            spent.at(league) += seconds.at(league);
        }
    }
    CHECK(std::ranges::max(spent) - std::ranges::min(spent) <= 10);
}

}  // namespace
}  // namespace zeno::tournaments
