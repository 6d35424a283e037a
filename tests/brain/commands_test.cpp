#include <doctest/doctest.h>

#include <nlohmann/json.hpp>
#include <utility>

#include "core/book/book_format.hpp"
#include "protocol/files/file_io.hpp"
#include "tests/brain/brain_process.hpp"
#include "tests/support/scratch_folder.hpp"

namespace zeno::test {
namespace {

using Json = nlohmann::json;

std::string output_of(const Lines& arguments, int exit_code = 0) {
    BrainProcess program{arguments};
    program.close_input();
    std::string output = program.rest();
    REQUIRE_MESSAGE(program.exit_code() == exit_code, output);
    return output;
}

Json analysis_of(std::string_view moves, Lines arguments = {}) {
    if (!moves.empty()) {  // Boost.Process 1.74 reads past the end of an empty argument.
        arguments.insert(arguments.begin(), {"--moves", std::string{moves}});
    }
    arguments.insert(arguments.begin(), {"analyse", "--json", "--nodes", "2000"});
    Json result = Json::parse(output_of(arguments));
    REQUIRE(result.erase("time_ms") == 1);
    return result;
}

bool mentions(const std::string& text, std::string_view part) {
    return text.find(part) != std::string::npos;
}

}  // namespace

TEST_CASE("analyse gives the best move first, with the table's state") {
    const Json result = analysis_of(quiet_opening, {"--rule", "renju", "--memory-mb", "24"});
    CHECK(result.at("outcome") == "open");
    CHECK(result.at("best") == result.at("moves").at(0).at("move"));
    CHECK(result.at("best") == result.at("main_line").at(0));
    CHECK(result.at("rating") == result.at("moves").at(0).at("rating"));
    CHECK(result.at("moves").at(0).at("effort") > 0);
    CHECK(result.at("positions") >= 2000);
    CHECK(result.at("table").at("used") > 0);
    CHECK(result.at("table").at("used") <= result.at("table").at("capacity"));
    CHECK(result.at("table").at("bytes") <= 16 << 20);
}

TEST_CASE("analyse by nodes ignores the order of the stones, and its key ignores mirroring") {
    const Json result = analysis_of("c3d4f3e6");
    CHECK(analysis_of("F3 e6 c3 d4") == result);
    CHECK(analysis_of("m3l4j3k6").at("key") == result.at("key"));
    CHECK(analysis_of("d4c3e6f3").at("key") != result.at("key"));
    CHECK(analysis_of("c3d4f3e6", {"--allocation", "squared"}) != result);
    CHECK(analysis_of("c3d4f3e6", {"--weights", ZENO_WEIGHTS}) == result);
}

TEST_CASE("analyse shows a proof with its length") {
    const Json result = analysis_of("h8a1i8a3j8a5");
    CHECK(result.at("outcome") == "win");
    CHECK(result.at("plies") == 3);
    CHECK(result.at("main_line").size() == 3);
    CHECK(analysis_of("h8a1i8a3j8a5k8").at("outcome") == "loss");
    const std::string text = output_of({"analyse", "--moves", "h8a1i8a3j8a5"});
    CHECK(mentions(text, " X  X  X"));
    CHECK(mentions(text, "Proved: Black wins within 3 plies: "));
}

TEST_CASE("analyse goes on from its book, and the brain and play move by it") {
    const ScratchFolder folder;
    const std::string book = (folder.path() / "opening.book").string();
    const auto effort = [](const Json& result) {
        int sum = 0;
        for (const Json& move : result.at("moves")) {
            sum += move.at("effort").get<int>();
        }
        return sum;
    };
    const Json first = analysis_of(quiet_opening, {"--book", book});
    const Json second = analysis_of(quiet_opening, {"--book", book});
    CHECK(effort(second) > effort(first) * 3 / 2);

    const std::string best = second.at("best");
    BrainProcess brain{{"--book", book}};
    brain.send("START 15\nINFO max_node 100\n" + board_command(quiet_opening));
    CHECK(brain.reply() == "OK");
    CHECK(brain.reply() == protocol::point_text(protocol::parse_moves(best).front()));
    CHECK(brain.last_message().ends_with("| book"));
    CHECK(mentions(output_of({"play", "--book", book, "--moves", std::string{quiet_opening},
                              "--colour", "white", "--level", "4"}),
                   "Black plays " + best + " (from the book)"));
}

TEST_CASE("a book for another game, or a damaged one, is refused and left as it is") {
    const ScratchFolder folder;
    const std::string book = (folder.path() / "opening.book").string();
    analysis_of("h8", {"--book", book});
    std::string bytes = protocol::read_file(book, max_book_bytes);
    const auto check_refused = [&](Lines arguments, std::string_view cause) {
        arguments.insert(arguments.end(), {"--book", book});
        CHECK(mentions(output_of(arguments, 2), cause));
        CHECK(protocol::read_file(book, max_book_bytes) == bytes);
    };
    check_refused({"analyse", "--rule", "renju"}, "it is for freestyle on 15x15, not renju on");
    check_refused({"play", "--size", "20"}, "not freestyle on 20x20");
    bytes.pop_back();
    protocol::write_file_atomically(book, bytes);
    check_refused({"analyse"}, "cut short");
    check_refused({}, "cut short");
}

TEST_CASE("a position is the same whether its stones are played, set up or named from below") {
    const auto key_of = [](const Lines& arguments) { return analysis_of("", arguments).at("key"); };
    CHECK(key_of({"--black", "h8,i9", "--white", "j7"}) == analysis_of("h8j7i9").at("key"));
    CHECK(key_of({"--black", "h8,i9", "--white", "j7", "--to-move", "black"}) ==
          analysis_of("h8 j7 i9 pass").at("key"));
    CHECK(analysis_of("h8i9", {"--to-move", "white"}) == analysis_of("h8i9pass"));
    CHECK(analysis_of("h8i9j7", {"--ply", "2"}) == analysis_of("h8i9"));
    const Json from_below = analysis_of("a1 pass a2 pass a3 pass a4", {"--rows", "bottom"});
    CHECK(from_below.at("best") == "a5");
    CHECK(mentions(output_of({"analyse", "--nodes", "9", "--moves", "a1", "--rows", "bottom"}),
                   "\n 1  X"));
}

TEST_CASE("review prints one entry for each move of the record") {
    const ScratchFolder folder;
    const std::string file = (folder.path() / "game.txt").string();
    protocol::write_file_atomically(file, "h8 a1 i8 a3 j8 a5 k8 g8 l8 o15");
    const Json review = Json::parse(output_of({"review", file, "--nodes", "500", "--json"}));
    const Json& moves = review.at("moves");
    REQUIRE(moves.size() == 10);
    CHECK(review.at("winner") == "black");
    CHECK(review.at("forced_from") <= 6);
    CHECK(moves.at(6).at("move") == "k8");
    CHECK(moves.at(6).at("outcome") == "win");
    CHECK(moves.at(9).at("rating").is_null());
    CHECK(mentions(output_of({"review", "--nodes", "50", file}), "Black wins by a five at move 9"));
    CHECK(mentions(output_of({"review", file, "--html", file}, 2), "it is an input"));
}

TEST_CASE("play by lines answers a script in order, and a seed repeats a game") {
    BrainProcess game{{"play", "--level", "1", "--memory-mb", "24"}};
    game.send("a1\r\nA1\nhint\nundo\nfly\n");
    game.close_input();
    const std::string text = game.rest();
    CHECK(game.exit_code() == 0);
    std::size_t place = 0;
    for (const char* part : {"Black plays a1", "White plays", "a1 is occupied", "Effort",
                             "positions", "Took back a1", "\"fly\" is neither"}) {
        place = text.find(part, place);
        REQUIRE_MESSAGE(place != std::string::npos, text);
    }
    for (const char* level : {"2", "7"}) {
        const auto moves_of = [&](const char* seed) {
            return lines_of(output_of({"play", "--mode", "watch", "--size", "9", "--time-ms", "1",
                                       "--memory-mb", "16", "--level", level, "--seed", seed}))
                .back();
        };
        const std::string moves = moves_of("1");
        CHECK(moves_of("1") == moves);
        CHECK((moves_of("2") != moves || moves_of("3") != moves || moves_of("4") != moves));
    }
}

TEST_CASE("play by lines quits in order, whether or not its input has ended") {
    BrainProcess game{{"play", "--mode", "people", "--memory-mb", "16"}};
    SUBCASE("the input stays open") {
        game.send("h8\nquit\n");
    }
    SUBCASE("lines are left over") {
        game.send("h8\nquit\ni9\nj10\n");
    }
    SUBCASE("the input ends") {
        game.send("h8\nquit\n");
        game.close_input();
    }
    CHECK(game.rest().ends_with("--moves h8\n"));
    CHECK(game.exit_code() == 0);
}

TEST_CASE("the bench times the network on vectors and without") {
    const Json speeds = Json::parse(output_of({"bench", "--nodes", "10", "--json"}))
                            .at("network_evaluations_per_second");
    CHECK(speeds.contains("plain"));
    CHECK(speeds.size() >= 2);
}

TEST_CASE("the bench's signature repeats, and changes with play") {
    const auto bench = [](const char* allocation) {
        return Json::parse(
            output_of({"bench", "--json", "--nodes", "300", "--allocation", allocation}));
    };
    const Json result = bench("tapered");
    CHECK(result.at("positions_per_second") > 0);
    CHECK(result.at("nodes_per_second") >= result.at("positions_per_second"));
    CHECK(result.at("moves_per_position") > 0);
    CHECK(result.at("bytes_per_position") > 0);
    CHECK(bench("tapered").at("signature") == result.at("signature"));
    CHECK(bench("squared").at("signature") != result.at("signature"));
    CHECK(mentions(output_of({"bench", "--nodes", "300"}),
                   result.at("signature").get<std::string>()));
}

TEST_CASE("the demo plays a game to its end") {
    const std::string text = output_of({"demo", "--time-ms", "0"});
    CHECK(mentions(text, "Black < BEGIN\n"));
    CHECK(mentions(text, "    a  b  c"));
    CHECK((mentions(text, " wins at move ") || mentions(text, "a draw")));
}

TEST_CASE("help names the commands and their options") {
    CHECK(output_of({"--version"}) == "Zeno " ZENO_VERSION "\n");
    CHECK(mentions(output_of({"--help"}), "  bench "));
    CHECK(mentions(output_of({"analyse", "--help"}), "--time-ms"));
    CHECK(mentions(output_of({"constants"}), " 32    768  the factor by which each rank"));
}

TEST_CASE("bad arguments are refused with the cause") {
    const std::vector<std::pair<Lines, std::string>> refusals{
        {{"analyze-it"}, "unknown command \"analyze-it\""},
        {{"--fast"}, "--fast"},
        {{"bench", "now"}, "\"now\" belongs to no option"},
        {{"analyse", "--nodes", "-1"}, "--nodes \"-1\" is out of range"},
        {{"analyse", "--size", "40"}, "bad board size"},
        {{"analyse", "--rule", "chess"}, "unknown rule"},
        {{"analyse", "--moves", "h8h8"}, "occupied"},
        {{"analyse", "--moves", "h8a1i8a2j8a3k8a4l8"}, "the game is over"},
        {{"analyse", "--rule", "renju", "--moves", "f8b14g8a1h6o1h7o15h8"},
         "move 9 (h8) is a foul"},
        {{"analyse", "--black", "h8", "--white", "h8"}, "(h8) is on an occupied point"},
        {{"play", "--level", "8"}, "--level \"8\" is out of range"},
        {{"play", "--mode", "solo"}, "unknown mode"},
        {{"play", "--swap2", "--moves", "h8"}, "only one of"},
        {{"review"}, "needs a game's file"},
        {{"review", "a.psq", "b.psq"}, "\"b.psq\" belongs to no option"},
        {{"--allocation", "even"}, "unknown allocation"},
        {{"--tune", "luck=1"}, "unknown constant"},
        {{"--threads", "0"}, "--threads"},
        {{"--weights", "no such file"}, "no such file"},
        {{"--weights", __FILE__}, "cannot use the weights"},
    };
    for (const auto& [arguments, cause] : refusals) {
        const std::string output = output_of(arguments, 2);
        CHECK_MESSAGE(mentions(output, cause), output);
    }
}

}  // namespace zeno::test
