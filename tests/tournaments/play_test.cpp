#include <doctest/doctest.h>

#include <algorithm>

#include "protocol/records/game_file.hpp"
#include "protocol/text/notation.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/tournaments/mock_match.hpp"
#include "tournaments/play/runner.hpp"

namespace zeno::tournaments {
namespace {

struct PlayedMatch {
    explicit PlayedMatch(const MatchSettings& settings, std::string_view opening = "",
                         int concurrency = 1) {
        const std::atomic<bool> never{false};
        MatchFolder match{folder.path(), settings};
        const OpeningBook book{{protocol::parse_moves(opening)}, settings.size, 0, settings.games};
        run_match(match, book, {concurrency, folder.path() / "log"}, never);
        games = read_results(folder.path()).games;
        std::ranges::sort(games, {}, &GameResult::number);
    }

    [[nodiscard]] protocol::GameRecord record(int number) const {
        return protocol::read_psq(folder.path() / record_name(number));
    }
    [[nodiscard]] int times_logged(std::string_view ending) const {
        return static_cast<int>(std::ranges::count_if(
            protocol::text_lines(
                protocol::read_file(folder.path() / "log", protocol::max_text_file_bytes)),
            [&](const protocol::TextLine& line) { return line.text.ends_with(ending); }));
    }

    ScratchFolder folder;
    std::vector<GameResult> games;
};

/// The first player loses with either colour, and the match goes on after the first time.
void check_both_lost(const MatchSettings& settings, Reason reason, const char* detail) {
    const PlayedMatch match{settings, "h8"};
    REQUIRE(match.games.size() == 2);
    CHECK(match.games[0].winner == Side::white);
    CHECK(match.games[1].winner == Side::black);
    for (const GameResult& game : match.games) {
        CAPTURE(outcome_text(game));
        CHECK(game.reason == reason);
        CHECK(outcome_text(game).starts_with(settings.players.front().name));
        CHECK(game.detail.find(detail) != std::string::npos);
    }
}

MatchSettings against_scan(const std::string& behaviour) {
    return mock_match({behaviour, "scan"});
}

/// Only the first player is short of time.
MatchSettings hurried(const std::string& behaviour, Milliseconds stall) {
    MatchSettings settings = against_scan(behaviour);
    settings.players.front().turn_time = Milliseconds{10};
    settings.tolerances.overrun = Milliseconds{10};
    settings.tolerances.stall = stall;
    return settings;
}

/// The result of the first game, in which Black has one move to make after the opening.
GameResult judged(Rule rule, std::string_view opening, const std::string& move) {
    MatchSettings settings = mock_match({"script " + move, "die"});
    settings.rule = rule;
    settings.games = 1;
    return PlayedMatch{settings, opening}.games.at(0);
}

TEST_CASE("Swap2 settles the colours in each of its four ways, and the results follow them") {
    struct Way {
        std::string answers;
        bool opener_is_black;
        int opening_stones;
    };
    for (const auto& [answers, opener_is_black, opening_stones] :
         {Way{"SWAP -", false, 3}, Way{"9,9 -", true, 3}, Way{"9,9+9,12 SWAP", true, 5},
          Way{"9,9+9,12 12,9", false, 5}}) {
        const std::string brain = "swap2 7,7+3,9+5,12 " + answers;
        CAPTURE(brain);
        MatchSettings settings = mock_match({brain, brain});
        settings.opening_rule = "swap2";
        const PlayedMatch match{settings};
        for (const int opener : {0, 1}) {
            const GameResult& game = match.games.at(opener);
            CHECK_FALSE(is_fault(game.reason));
            CHECK((game.black.name == settings.players[opener].name) == opener_is_black);
            CHECK(game.opening_stones == opening_stones);
            CHECK(match.record(game.number).black == game.black.name);
            CHECK(match.record(game.number).moves.at(2) == Point{5, 12});
        }
        const GameResult& first = match.games.front();
        const bool opener_won =
            first.participant(first.winner.value()).name == settings.players[0].name;
        CHECK(Standings(settings, {first}).player(0).total.wins == (opener_won ? 1 : 0));
    }
}

TEST_CASE("a wrong answer in Swap2 loses") {
    for (const std::string answers :
         {"SWAP 1,1+2,2+3,3 -", "7,7+7,7+1,1 7,7 -", "UNKNOWN+SWAP2BOARD 0,99 -"}) {
        MatchSettings settings = mock_match({"swap2 " + answers, "swap2 7,7+3,9+5,12 SWAP SWAP"});
        settings.opening_rule = "swap2";
        for (const GameResult& game : PlayedMatch{settings}.games) {
            CHECK(game.reason == Reason::illegal);
            CHECK(game.participant(game.winner.value()).name == settings.players[1].name);
        }
    }
}

TEST_CASE("a brain that misbehaves loses for the right reason") {
    check_both_lost(against_scan("die"), Reason::crash, "code 7 after \"out of luck\"");
    check_both_lost(against_scan("occupied"), Reason::illegal, "which is occupied");
    check_both_lost(against_scan("off-board"), Reason::illegal, "-1,99, which is off the board");
    check_both_lost(hurried("sleep 500", Milliseconds{60'000}), Reason::time, "10 ms allowed");
    check_both_lost(hurried("stall", Milliseconds{50}), Reason::stall, "no move");
    check_both_lost(hurried("garble", Milliseconds{1500}), Reason::illegal, "\"h8\"");
}

TEST_CASE("a flood is cut off by its size, with no clock to help") {
    for (const char* flood : {"flood", "flood-line"}) {
        MatchSettings settings = against_scan(flood);
        settings.tolerances.stall = std::chrono::hours{24};
        check_both_lost(settings, Reason::stall, "flooded");
    }
}

TEST_CASE("a brain that refuses START, or never answers it, ends the match") {
    CHECK_THROWS_WITH(PlayedMatch{against_scan("refuse")},
                      doctest::Contains("ERROR unsupported size"));
    MatchSettings settings = against_scan("mute");
    settings.tolerances.startup = Milliseconds{50};
    CHECK_THROWS_WITH(PlayedMatch{settings}, doctest::Contains("did not answer START within 50"));
}

TEST_CASE("a game's overruns add up") {
    MatchSettings settings = hurried("sleep 60", Milliseconds{60'000});
    settings.tolerances.overrun = Milliseconds{200};
    check_both_lost(settings, Reason::time, "ms over in this game");
}

TEST_CASE("memory is measured, in a wrapper's child too") {
    MatchSettings settings = against_scan("hog 80");
    Player& hog = settings.players.front();
    hog.memory_mb = 60;
    check_both_lost(settings, Reason::memory, "MB of 60 MB");

    hog.launch = {"/bin/sh", {"-c", "\"$0\" hog 80; exit", ZENO_MOCK_BRAIN}, "/"};
    check_both_lost(settings, Reason::memory, "MB of 60 MB");

    settings.games = 1;
    settings.tolerances.memory_mb = 2000;
    const GameResult tolerated = PlayedMatch{settings}.games.at(0);
    CHECK(tolerated.reason == Reason::five);
    CHECK(tolerated.black.usage.peak_memory > 80U << 20);
}

TEST_CASE("the match clock runs over all of a brain's moves") {
    MatchSettings settings = against_scan("sleep 30");
    settings.players.front().match_time = Milliseconds{100};
    settings.tolerances.overrun = {};
    check_both_lost(settings, Reason::time, "allowed");
}

TEST_CASE("a brain with quirks plays the same game as one without") {
    const std::vector<Point> expected = PlayedMatch{against_scan("scan")}.record(1).moves;
    CHECK(expected.size() == 61);  // Black's diagonal from e1 to a5.
    for (const char* quirk : {"chatty", "suggest", "deaf Rapfi", "deaf Embryo", "one-game"}) {
        CAPTURE(quirk);
        const PlayedMatch match{against_scan(quirk)};
        CHECK(match.record(1).moves == expected);
        CHECK(match.record(2).moves == expected);
        CHECK(match.games.at(1).reason == Reason::five);
    }
}

TEST_CASE("each rule is refereed") {
    // After a move that does not end the game, White crashes.
    const auto five = "b8a1c8a3d8a5e8a7";
    const auto six = "b8a1c8a3d8a5e8a7g8o1";
    const auto blocked_five = "b8a8c8g8d8a1e8a3";
    const auto blocked_six = "b8a8c8h8d8a1e8a3g8o1";
    for (const Rule rule :
         {Rule::freestyle, Rule::standard, Rule::renju, Rule::caro_overline, Rule::caro}) {
        CAPTURE(protocol::rule_name(rule));
        const Reason overline = rule == Rule::renju                            ? Reason::foul
                                : rule == Rule::standard || rule == Rule::caro ? Reason::crash
                                                                               : Reason::five;
        CHECK(judged(rule, five, "5,7").reason == Reason::five);
        CHECK(judged(rule, six, "5,7").reason == overline);
        CHECK(judged(rule, blocked_six, "5,7").reason == overline);
        CHECK(judged(rule, blocked_five, "5,7").reason ==
              (is_caro(rule) ? Reason::crash : Reason::five));
    }
    const GameResult double_three = judged(Rule::renju, "f8a1g8a3h6a5h7a7", "7,7");
    CHECK(double_three.winner == Side::white);
    CHECK(double_three.detail == "h8 is forbidden");
}

TEST_CASE("a game is drawn on a full board, and in renju at 200 stones") {
    // Stones in pairs along each row, shifted by two from row to row, make no line at all.
    std::array<std::string, 2> scripts{"script", "script"};
    for (int index = 0; index < Size{}.area(); ++index) {
        const auto [x, y] = Size{}.point_at(index);
        scripts.at((x / 2 + y) % 2) += ' ' + std::to_string(x) + ',' + std::to_string(y);
    }
    MatchSettings settings = mock_match({scripts[0], scripts[1]});
    settings.players[0].name = "even";
    settings.players[1].name = "odd";
    settings.games = 1;
    for (const auto& [rule, stones] : {std::pair{Rule::freestyle, 225}, {Rule::renju, 200}}) {
        settings.rule = rule;
        const PlayedMatch match{settings};
        CHECK(match.games.at(0).reason == Reason::full);
        CHECK_FALSE(match.games.at(0).winner);
        CHECK(match.record(1).moves.size() == stones);
    }
}

TEST_CASE("a brain is told its limits and the opening, and starts each game afresh") {
    MatchSettings settings = mock_match({"scan", "scan"});
    settings.size = {12, 9};
    settings.rule = Rule::caro;
    settings.players[0].nodes = 500;
    settings.players[0].memory_mb = 5000;
    settings.players[0].info = {"thread_num 2"};
    const PlayedMatch match{settings, "e5f5e6"};
    for (const char* line : {"RECTSTART 12,9", "INFO rule 9", "INFO max_node 500",
                             "INFO max_memory 5242880000", "INFO thread_num 2", "BOARD"}) {
        CAPTURE(line);
        CHECK(match.times_logged(std::string{"#1 < "} + line) == 2);
    }
    CHECK(match.times_logged("game 1 scan #1 < 4,4,1") == 1);
    CHECK(match.times_logged("game 1 scan #2 < 4,4,2") == 1);
    CHECK(match.times_logged("#2 < INFO max_node 500") == 0);
    CHECK(match.times_logged("#1 < END") == 1);

    settings.fresh_processes = true;
    CHECK(PlayedMatch{settings}.times_logged("#1 < END") == 2);
}

TEST_CASE("concurrent workers play each game of a tournament once" *
          doctest::test_suite("threads")) {
    MatchSettings settings = mock_match({"random 1", "random 2", "die"});
    settings.games = 8;
    const PlayedMatch match{settings, "h8h9", 4};
    REQUIRE(match.games.size() == 24);
    CHECK(std::ranges::count(match.games, Reason::crash, &GameResult::reason) == 16);
    for (const GameResult& game : match.games) {
        CHECK(match.record(game.number).black == game.black.name);
    }
}

}  // namespace
}  // namespace zeno::tournaments
