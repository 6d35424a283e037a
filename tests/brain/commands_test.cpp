#include <doctest/doctest.h>

#include <nlohmann/json.hpp>
#include <utility>

#include "tests/brain/brain_process.hpp"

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
    arguments.insert(arguments.begin(),
                     {"analyse", "--json", "--nodes", "2000", "--moves", std::string{moves}});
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
}

TEST_CASE("bad arguments are refused with the cause") {
    const std::vector<std::pair<Lines, std::string>> refusals{
        {{"analyze-it"}, "unknown command \"analyze-it\""},
        {{"--fast"}, "--fast"},
        {{"bench", "now"}, "unexpected argument \"now\""},
        {{"analyse", "--nodes", "-1"}, "--nodes \"-1\" is out of range"},
        {{"analyse", "--size", "40"}, "bad board size"},
        {{"analyse", "--rule", "chess"}, "unknown rule"},
        {{"analyse", "--moves", "h8h8"}, "occupied"},
        {{"analyse", "--moves", "h8a1i8a2j8a3k8a4l8"}, "the game is over"},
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
