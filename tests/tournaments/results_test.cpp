#include <doctest/doctest.h>

#include <map>
#include <set>
#include <sstream>

#include "core/position/score.hpp"
#include "protocol/files/file_io.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/tournaments/mock_match.hpp"
#include "tournaments/match/move_ratings.hpp"
#include "tournaments/report/summary.hpp"
#include "tournaments/results/match_folder.hpp"

namespace zeno::tournaments {
namespace {

MatchSettings settings_for(int games, const std::vector<std::string>& names = {"a", "b"}) {
    MatchSettings settings = mock_match(names);
    settings.games = games;
    return settings;
}

/// `outcome` is W, D or L for the earlier player of the pairing.
GameResult invented_game(const MatchSettings& settings, int number, char outcome) {
    const ScheduledGame scheduled = Schedule{settings}.game(number);
    GameResult game;
    game.number = number;
    game.black.name = settings.players[scheduled.black].name;
    game.white.name = settings.players[scheduled.white].name;
    game.digest = number;
    game.opening = scheduled.round + 1;
    if (outcome != 'D') {
        game.winner =
            (outcome == 'W') == (scheduled.black < scheduled.white) ? Side::black : Side::white;
        game.reason = Reason::five;
    }
    return game;
}

Standings standings_after(const MatchSettings& settings, std::string_view outcomes) {
    Standings standings{settings};
    for (const char outcome : outcomes) {
        standings.add(invented_game(settings, standings.games() + 1, outcome));
    }
    return standings;
}

std::size_t games_in(const std::string& results) {
    std::istringstream text{results};
    std::size_t games = 0;
    parse_results(text, {[](const MatchSettings&) {}, [&](const GameResult&) { ++games; }});
    return games;
}

bool mentions(const Standings& standings, std::string_view text) {
    return summary_text(summarise(standings)).find(text) != std::string::npos;
}

TEST_CASE("a schedule gives each pairing its games, with colours in turn") {
    for (const bool gauntlet : {false, true}) {
        MatchSettings settings = settings_for(5, {"a", "b", "c", "d"});
        settings.gauntlet = gauntlet;
        const Schedule schedule{settings};
        REQUIRE(schedule.size() == (gauntlet ? 15 : 30));
        std::map<std::pair<int, int>, std::set<int>> rounds;
        for (int number = 1; number <= schedule.size(); ++number) {
            const ScheduledGame scheduled = schedule.game(number);
            rounds[{scheduled.black, scheduled.white}].insert(scheduled.round);
        }
        for (const auto [first, second] : schedule.pairings()) {
            CHECK(rounds[{first, second}] == std::set{0, 1, 2});
            CHECK(rounds[{second, first}] == std::set{0, 1});
        }
    }
}

TEST_CASE("shards split a schedule without splitting a pair") {
    MatchSettings settings = settings_for(10, {"a", "b", "c"});
    std::multiset<int> numbers;
    for (const char* shard : {"1/4", "2/4", "3/4", "4/4"}) {
        settings.shard = parse_shard(shard);
        const Schedule schedule{settings};
        for (int number = 1; number < schedule.size(); number += 2) {
            CHECK(schedule.is_in_shard(number) == schedule.is_in_shard(number + 1));
            if (schedule.is_in_shard(number)) {
                numbers.insert(number);
            }
        }
    }
    CHECK(numbers.size() == 15);
    CHECK(std::set(numbers.begin(), numbers.end()).size() == 15);
    for (const char* bad : {"0/4", "5/4", "1", "1/", "/2", "1/2/3", "-1/2", ""}) {
        CHECK_THROWS_WITH((void)parse_shard(bad), doctest::Contains("use K/N"));
    }
}

TEST_CASE("the summary scores draws as half, and pairs by their opening") {
    CHECK(mentions(standings_after(settings_for(10), "WDDDDWDDDD"),
                   "10 games, 60.0%, pairs 0 0 3 2 0, Elo +70"));
    CHECK(mentions(standings_after(settings_for(5), "WWLLW"), "5 games, 60.0%, pairs 1 0 0 0 1"));
    for (const char* outcomes : {"", "W", "WW", "LL", "DD", "WL"}) {
        MatchSettings settings = settings_for(2);
        settings.sprt = Sprt{};
        CHECK_FALSE(mentions(standings_after(settings, outcomes), "nan"));
        CHECK_FALSE(mentions(standings_after(settings, outcomes), "inf"));
    }
}

TEST_CASE("the summary counts repeated games, but not repeated faults") {
    const MatchSettings settings = settings_for(4);
    Standings standings = standings_after(settings, "WL");
    CHECK_FALSE(mentions(standings, "repeat"));
    for (const auto& [number, reason] : {std::pair{3, Reason::five}, {4, Reason::crash}}) {
        GameResult game = invented_game(settings, number, 'W');
        game.digest = 1;
        game.reason = reason;
        standings.add(game);
    }
    CHECK(mentions(standings, "1 of 4 games repeat"));
    CHECK(mentions(standings, "1 crash"));
}

TEST_CASE("a rating is read as each engine prints it") {
    CHECK(rating_in("MESSAGE rating +35, positions 900, line h8") == 35);
    CHECK(rating_in("MESSAGE rating loss in 6, positions 9") == 6 - win_rating);
    CHECK(rating_in("MESSAGE Depth 12-20 | Eval -120 | Time 85ms | H8 I9") == -120);
    CHECK(rating_in("MESSAGE Speed 1K | Depth 5-9 | Eval +M7 | Node 1K") == win_rating - 7);
    CHECK(rating_in("MESSAGE depth 9-14 ev 121 n 30K n/ms 700 tm 43 pv H8") == 121);
    CHECK_FALSE(rating_in("MESSAGE depth 9-14 multipv 2 ev 121"));
    CHECK_FALSE(rating_in("MESSAGE [Pondering] Depth 12-20 | Eval 4"));
    CHECK_FALSE(rating_in("MESSAGE evaluation is off"));
}

TEST_CASE("adjudication needs both engines to agree for long enough") {
    const Adjudication win{2, 500};
    CHECK(agreed_winner({0, -500, 600, -700, 800}, win) == Side::black);
    CHECK(agreed_winner({-500, 600, -700, 800}, win) == Side::white);
    CHECK_FALSE(agreed_winner({0, -499, 600, -700, 800}, win));
    CHECK_FALSE(agreed_winner({600, 600, 600, 600}, win));
    CHECK_FALSE(agreed_winner({600, std::nullopt, 600, -600}, win));
    CHECK(is_agreed_draw({90, 20, -20}, {1, 20, 3}));
    CHECK_FALSE(is_agreed_draw({20, -20}, {1, 20, 3}));
    CHECK_FALSE(is_agreed_draw({0, 0, 21}, {1, 20, 3}));
}

TEST_CASE("a move is late from 5 ms over the turn time") {
    Usage usage;
    for (const int taken : {90, 105, 106, 120}) {
        usage.add_move(Milliseconds{taken}, Milliseconds{100});
    }
    CHECK(usage.time == Milliseconds{421});
    CHECK(usage.late_moves == 2);
    CHECK(usage.worst_overrun == Milliseconds{20});
}

TEST_CASE("a sequential test keeps its first verdict, and a shard gives none") {
    MatchSettings settings = settings_for(200);
    settings.sprt = Sprt{0, 100};
    const std::string outcomes = std::string(30, 'W') + std::string(170, 'L');
    CHECK(standings_after(settings, outcomes).test()->verdict() == SprtVerdict::passed);
    CHECK(standings_after(settings, outcomes).test()->pairs() == 12);
    settings.shard = {1, 2};
    CHECK(standings_after(settings, outcomes).test()->verdict() == SprtVerdict::undecided);
}

TEST_CASE("results cut off at any byte keep every whole game") {
    const MatchSettings settings = settings_for(4, {"a\"}}[", "b"});
    std::string text = results_head(settings);
    std::vector<std::size_t> ends{text.size()};
    for (int number = 1; number <= 2; ++number) {
        text += results_line(invented_game(settings, number, 'W'), number == 1);
        ends.push_back(text.size());
    }
    text += results_tail;
    for (std::size_t length = ends.front(); length <= text.size(); ++length) {
        CAPTURE(length);
        CHECK(games_in(text.substr(0, length)) ==
              (length >= ends[1] ? 1 : 0) + (length >= ends[2] ? 1 : 0));
    }
}

TEST_CASE("damaged results are refused with the cause") {
    const MatchSettings settings = settings_for(2);
    const std::string game = results_line(invented_game(settings, 1, 'W'), true);
    const auto parse = [&](const std::string& games) {
        return games_in(results_head(settings) + games + std::string{results_tail});
    };
    using doctest::Contains;
    CHECK_THROWS_WITH(parse(game + ',' + game), Contains("game 1 is there twice"));
    CHECK_THROWS_WITH(parse("?" + game + ',' + game), Contains("damaged"));
    CHECK_THROWS_WITH(games_in(""), Contains("damaged"));
    CHECK_THROWS_WITH(games_in(R"({"version": 2, "games": [{}]})"), Contains("version 2"));
}

TEST_CASE("a folder resumes its own match and no other") {
    const ScratchFolder folder;
    MatchSettings settings = settings_for(4);
    settings.sprt = Sprt{-2.5, 10};
    GameResult game = invented_game(settings, 2, 'L');
    game.ratings = {std::nullopt, -35, win_rating - 3};
    game.white.usage = {std::chrono::microseconds{1234567}, 9, 2, Milliseconds{7}, 5'000'000'000};
    {
        MatchFolder match{folder.path(), settings};
        match.add(game, "record");
        CHECK_THROWS_WITH((MatchFolder{folder.path(), settings}), doctest::Contains("another run"));
    }
    CHECK(results_line(read_results(folder.path()).games.at(0), true) == results_line(game, true));
    CHECK(MatchFolder{folder.path(), settings}.standings().has(2));

    const std::string before = protocol::read_file(folder.path() / "results.json", 1 << 20);
    settings.players[1].nodes = 5;
    CHECK_THROWS_WITH((MatchFolder{folder.path(), settings}),
                      doctest::Contains("engines/1/nodes is 0, not 5"));
    CHECK(protocol::read_file(folder.path() / "results.json", 1 << 20) == before);

    std::filesystem::remove(folder.path() / "results.json");
    CHECK_THROWS_WITH((MatchFolder{folder.path(), settings}), doctest::Contains("game-000002.psq"));
}

}  // namespace
}  // namespace zeno::tournaments
