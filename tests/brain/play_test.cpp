#include <doctest/doctest.h>

#include <algorithm>

#include "brain/play/typed_commands.hpp"
#include "brain/play/view.hpp"
#include "protocol/files/file_io.hpp"
#include "protocol/text/notation.hpp"
#include "tests/support/scratch_folder.hpp"

namespace zeno::brain {
namespace {

using namespace std::chrono_literals;

Settings small_table() {
    Settings settings;
    settings.memory_bytes = 8 << 20;
    return settings;
}

Game game_of(std::string_view moves, Rule rule = Rule::freestyle) {
    return game_after({}, rule, protocol::parse_moves(moves));
}

/// A person at the board, who waits for the computer's moves.
struct Sitting {
    explicit Sitting(Game game, Seating seating = {}, int level = 4,
                     std::chrono::milliseconds move_time = 10ms)
        : controller(std::move(game), seating, small_table(), {.level = level, .book = {}},
                     {move_time, false}) {}

    std::string type(std::string_view line) {
        const std::string message = obey(controller, line);
        return message + wait();
    }
    std::string wait() {
        std::string news;
        while (controller.is_computers_turn()) {
            static_cast<void>(controller.computer().is_busy(10ms));
            news += controller.poll().value_or("");
        }
        return news;
    }
    [[nodiscard]] std::string moves() const {
        return protocol::move_names(controller.game().moves());
    }
    [[nodiscard]] std::size_t stones() const { return controller.game().moves().size(); }
    /// Waits until the analysis has built that many positions.
    [[nodiscard]] Report analysis(std::uint64_t positions) const {
        while (controller.computer().report().value_or(Report{}).positions < positions &&
               controller.computer().is_busy(10ms)) {
        }
        return controller.computer().report().value();
    }

    Controller controller;
};

std::string shown_at(const Game& game, std::string_view point,
                     const std::optional<Report>& hints = {}) {
    return board_view(game, hints).at(Size{}.index_of(protocol::parse_moves(point).front())).text();
}

TEST_CASE("the board's characters show the last move, the five, fouls and mirrored hints") {
    CHECK(shown_at(game_of("h8i9"), "i9") == "(O)");
    CHECK(shown_at(game_of("h8a1i8a3j8a5k8a7l8"), "h8") == "*X*");
    CHECK(shown_at(game_of("j3a1k3a3l4a5l5a7", Rule::renju), "l3") == " ! ");
    Report hints;
    hints.moves = {{{8, 8}, 200}, {{7, 8}, -win_rating + 4, 1, Outcome::loss, 4}};
    CHECK(shown_at(game_of("h8"), "g7", hints) == "<7>");
    CHECK(shown_at(game_of("h8"), "g8", hints) == " L ");
}

TEST_SUITE("threads") {
    TEST_CASE("undo and redo go by the person's turns, and a new move ends the redo") {
        Sitting sitting{game_of("")};
        sitting.type("a1");
        const std::string two_moves = sitting.moves();
        CHECK(sitting.stones() == 2);
        sitting.type("undo");
        CHECK(sitting.stones() == 0);
        sitting.type("redo");
        CHECK(sitting.moves() == two_moves);
        sitting.type("undo");
        sitting.type("o15");
        CHECK(sitting.type("redo") == "Sorry, there is no move to redo.");
    }

    TEST_CASE("whatever is refused changes nothing") {
        const ScratchFolder folder;
        const std::string notes = protocol::path_text(folder.path() / "notes.txt");
        protocol::write_file_atomically(notes, "milk");
        Sitting sitting{game_of("j3a1k3a3l4a5l5a7", Rule::renju), {.mode = Mode::people}};
        const std::string before = sitting.moves() + heading_text(sitting.controller);
        for (const std::string& line : std::vector<std::string>{
                 "j3",           "l3",        "z99",           "h0",
                 "h8 h9",        "7,7",       "jump",          "\x1b[2J",
                 "redo",         "undo 2",    "now",           "add",
                 "level 0",      "mode solo", "hints maybe",   "new 99",
                 "new chess",    "save",      "save " + notes, "save " + notes + "/a.psq",
                 "load " + notes}) {
            CAPTURE(line);
            CHECK(sitting.type(line).starts_with("Sorry, "));
            CHECK(sitting.moves() + heading_text(sitting.controller) == before);
        }
        CHECK(protocol::read_file(notes, 100) == "milk");
    }

    TEST_CASE("modes change in mid-game, and the computer idles once the game is over") {
        Sitting sitting{game_of("h8a1i8a3j8a5"), {.mode = Mode::people}};
        CHECK_FALSE(sitting.controller.computer().is_busy());
        sitting.type("mode analysis");
        sitting.type("now");
        CHECK(sitting.stones() == 7);
        sitting.type("mode watch");
        CHECK(turn_text(sitting.controller).starts_with("Black wins with "));
        CHECK_FALSE(sitting.controller.computer().is_busy());
        CHECK(sitting.type("o15") == "Sorry, the game is over.");
        sitting.type("undo");
        CHECK(sitting.controller.seating().mode == Mode::analysis);
        sitting.type("white");
        CHECK(sitting.controller.game().is_over());
    }

    TEST_CASE("it thinks on the person's time, and taking back keeps what it learned") {
        Sitting sitting{game_of("c3d4f3e6")};
        const Report first = sitting.analysis(2000);
        sitting.type("o15");
        sitting.type("undo");
        const Report second = sitting.analysis(1);
        CHECK(second.table.used > first.table.used);
    }

    TEST_CASE("move now ends a long search with a move") {
        Sitting sitting{game_of("c3d4f3e6"), {.person = Side::white}, top_level, 24h};
        CHECK(obey(sitting.controller, "a1") == "Sorry, it is the computer's turn.");
        CHECK(sitting.type("now").starts_with("Black plays "));
    }

    TEST_CASE("a game is saved and loaded") {
        const ScratchFolder folder;
        const std::string file =
            protocol::path_text(folder.path() / protocol::path_from_utf8("партия 1.psq"));
        Sitting sitting{Game{{20, 12}, Rule::standard}};
        sitting.type("t12");
        const Position saved = sitting.controller.game().position();
        CHECK(sitting.controller.has_unsaved_moves());
        sitting.type("save " + file);
        CHECK_FALSE(sitting.controller.has_unsaved_moves());
        sitting.type("new 15");
        sitting.type("load \"" + file + '"');
        CHECK(sitting.controller.game().position() == saved);
    }

    TEST_CASE("in Swap2 the computer answers a lopsided opening with the better colour") {
        Sitting sitting{Game{{}, Rule::standard, true}};
        sitting.type("h8");
        sitting.type("a1");
        CHECK(sitting.type("i8").find("Zeno takes Black") != std::string::npos);
        CHECK(sitting.controller.seating().person == Side::white);
        CHECK(sitting.stones() == 3);
        CHECK(sitting.type("undo").starts_with("Sorry"));
    }

    TEST_CASE("in Swap2 the person may take either colour, or add two stones") {
        for (const std::string choice : {"black", "white", "add"}) {
            Sitting sitting{Game{{}, Rule::standard, true}, {.person = Side::white}};
            CHECK(sitting.wait().starts_with("Zeno places "));
            CHECK(sitting.type("h8") == "Sorry, a colour must be chosen first.");
            sitting.type(choice);
            for (int x = 0; sitting.controller.game().stage() != Stage::playing; ++x) {
                sitting.type(protocol::move_name({x, 7}));
            }
            const Side person = sitting.controller.seating().person;
            CHECK(sitting.controller.game().position().side_to_move() == person);
            CHECK((choice == "add" ? sitting.stones() >= 5 : person == parse_colour(choice)));
        }
    }
}

}  // namespace
}  // namespace zeno::brain
