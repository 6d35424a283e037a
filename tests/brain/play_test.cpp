#include <doctest/doctest.h>

#include <algorithm>

#include "brain/play/game_text.hpp"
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

GameHistory game_of(std::string_view moves, Rule rule = Rule::freestyle) {
    protocol::GameRecord record;
    record.moves = protocol::parse_moves(moves);
    return game_of_record(record, rule);
}

GameHistory game_by(std::string_view opening_rule) {
    const OpeningRule* rule = find_opening_rule(opening_rule);
    return {{}, rule->rule, rule};
}

/// A person at the board, who waits for the computer's moves.
struct TerminalGame {
    explicit TerminalGame(GameHistory game, Players players = {}, int level = 4,
                          std::chrono::milliseconds move_time = 10ms)
        : controller(std::move(game), players, small_table(), {.level = level, .book = {}},
                     {move_time, false}) {}

    std::string type(std::string_view line) {
        const std::string message = run_typed_line(controller, line);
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

std::string shown_at(const GameHistory& game, std::string_view point,
                     const std::optional<Report>& hints = {}) {
    return board_view(game, hints).at(Size{}.index_of(protocol::parse_moves(point).front())).text();
}

TEST_CASE("the board's characters show the last move, the five, fouls and mirrored hints") {
    CHECK(shown_at(game_of("h8i9"), "i9") == "(O)");
    CHECK(shown_at(game_of("h8a1i8a3j8a5k8a7l8"), "h8") == "*X*");
    CHECK(shown_at(game_of("j3a1k3a3l4a5l5a7", Rule::renju), "l3") == " ! ");
    Report hints;
    hints.moves = {{{8, 8}, 200}, {{7, 8}, -win_rating + 4, 1, Outcome::loss, 4}};
    CHECK(shown_at(game_of("h8"), "g7", hints) == ">73");
    CHECK(shown_at(game_of("h8"), "g8", hints) == " L ");
}

TEST_SUITE("threads") {
    TEST_CASE("undo and redo go by the person's turns, and a new move ends the redo") {
        TerminalGame played{game_of("")};
        played.type("a1");
        const std::string two_moves = played.moves();
        CHECK(played.stones() == 2);
        played.type("undo");
        CHECK(played.stones() == 0);
        played.type("redo");
        CHECK(played.moves() == two_moves);
        played.type("undo");
        played.type("o15");
        CHECK(played.type("redo") == "Sorry, there is no move to redo.");
    }

    TEST_CASE("whatever is refused changes nothing") {
        const ScratchFolder folder;
        const std::string notes = protocol::path_text(folder.path() / "notes.txt");
        protocol::write_file_atomically(notes, "milk");
        TerminalGame played{game_of("j3a1k3a3l4a5l5a7", Rule::renju), {.mode = Mode::people}};
        const std::string before = played.moves() + heading_text(played.controller);
        for (const std::string& line : std::vector<std::string>{"j3",
                                                                "l3",
                                                                "z99",
                                                                "h0",
                                                                "h8 h9",
                                                                "7,7",
                                                                "jump",
                                                                "\x1b[2J",
                                                                "redo",
                                                                "undo 2",
                                                                "goto 9",
                                                                "count 2",
                                                                "swap",
                                                                "now",
                                                                "add",
                                                                "level 0",
                                                                "mode solo",
                                                                "hints maybe",
                                                                "new 99",
                                                                "new chess",
                                                                "save",
                                                                "save " + notes,
                                                                "save " + notes + "/a.psq",
                                                                "load " + notes}) {
            CAPTURE(line);
            CHECK(played.type(line).starts_with("Sorry, "));
            CHECK(played.moves() + heading_text(played.controller) == before);
        }
        CHECK(protocol::read_file(notes, 100) == "milk");
    }

    TEST_CASE("modes change in mid-game, and the computer idles once the game is over") {
        TerminalGame played{game_of("h8a1i8a3j8a5"), {.mode = Mode::people}};
        CHECK_FALSE(played.controller.computer().is_busy());
        played.type("mode analysis");
        played.type("now");
        CHECK(played.stones() == 7);
        played.type("mode watch");
        CHECK(turn_text(played.controller).starts_with("Black wins with "));
        CHECK_FALSE(played.controller.computer().is_busy());
        CHECK(played.type("o15") == "Sorry, the game is over.");
        played.type("undo");
        CHECK(played.controller.players().mode == Mode::analysis);
        played.type("white");
        CHECK(played.controller.game().is_over());
    }

    TEST_CASE("it thinks on the person's time, and taking back keeps what it learned") {
        TerminalGame played{game_of("c3d4f3e6")};
        const Report first = played.analysis(2000);
        played.type("o15");
        played.type("undo");
        const Report second = played.analysis(1);
        CHECK(second.table.used > first.table.used);
    }

    TEST_CASE("move now ends a long search with a move") {
        TerminalGame played{game_of("c3d4f3e6"), {.person = Side::white}, top_level, 24h};
        CHECK(run_typed_line(played.controller, "a1") == "Sorry, it is the computer's turn.");
        CHECK(played.type("now").starts_with("Black plays "));
    }

    TEST_CASE("a game is saved and loaded") {
        const ScratchFolder folder;
        const std::string file =
            protocol::path_text(folder.path() / protocol::path_from_utf8("партия 1.psq"));
        TerminalGame played{GameHistory{{20, 12}, Rule::standard}};
        played.type("t12");
        const Position saved = played.controller.game().position();
        CHECK(played.controller.has_unsaved_moves());
        played.type("save " + file);
        CHECK_FALSE(played.controller.has_unsaved_moves());
        played.type("new 15");
        played.type("load \"" + file + '"');
        CHECK(played.controller.game().position() == saved);
    }

    TEST_CASE("a person is asked before a save replaces anything but this game") {
        const ScratchFolder folder;
        const std::string file = protocol::path_text(folder.path() / "game.psq");
        protocol::write_file_atomically(file, "milk");
        TerminalGame played{game_of("h8i9"), {.mode = Mode::people}};
        played.controller.set_replacing(Replacing::asks);
        CHECK(
            played.type("save " + file).ends_with("is a file of another kind. Replace it? (y/n)"));
        CHECK(played.type("j10") == "The game was not saved.");
        CHECK(protocol::read_file(file, 100) == "milk");
        played.type("save " + file);
        CHECK(played.type("y").starts_with("Saved "));
        played.type("j10");
        CHECK(played.type("save " + file).starts_with("Saved "));
        played.type("new");
        played.type("a1");
        CHECK(played.type("save " + file).ends_with("holds another game. Replace it? (y/n)"));
        played.type("no");
        played.type("load " + file);
        CHECK(played.moves() == "h8i9j10");
        played.type("a1");
        CHECK(played.type("save " + file).starts_with("Saved "));
    }

    TEST_CASE("a save goes by its extension, and SGF keeps the rule") {
        const ScratchFolder folder;
        const std::string file = protocol::path_text(folder.path() / "game.sgf");
        TerminalGame played{game_of("h8i9", Rule::renju), {.mode = Mode::people}};
        played.type("save " + file);
        CHECK(protocol::read_file(file, 1000).starts_with("(;"));
        played.type("new caro");
        played.type("load " + file);
        CHECK(played.controller.game().position() == game_of("h8i9", Rule::renju).position());
    }

    TEST_CASE("going to a move keeps the later ones, and a resignation can be taken back") {
        TerminalGame played{game_of("c3d4f3e6")};
        CHECK(played.type("resign") == "Black resigns.");
        CHECK(turn_text(played.controller) == "White wins: Black resigned.");
        CHECK(played.type("a1") == "Sorry, the game is over.");
        CHECK(played.type("undo") == "Took back the resignation.");
        CHECK(played.type("goto 1") == "After move 1 of 4. Mode: analysis.");
        CHECK(move_list_text(played.controller.game(), 9) ==
              "  1. c3 <     2. d4\n  3. f3       4. e6\n");
        played.type("goto 4");
        CHECK(move_list_text(played.controller.game(), 1) == "  3. f3       4. e6 <\n");
        CHECK(board_view(played.controller.game(), {}, true).at(Size{}.index_of({3, 3})).text() ==
              " 2O");
    }

    TEST_CASE("two people go through Soosyrv-8, and take back only within a step") {
        TerminalGame played{game_by("soosyrv8"), {.mode = Mode::people}};
        const std::vector<std::pair<std::string, std::string>> lines{
            {"h9", "Sorry, stone 1 must be in the centre."},
            {"h8", "Black plays h8."},
            {"h7", "White plays h7."},
            {"undo", "Took back h7."},
            {"h9", "White plays h9."},
            {"i9", "Black plays i9."},
            {"undo", "Sorry, a finished step of the opening cannot be taken back."},
            {"swap", "White takes Black."},
            {"i8", "White plays i8."},
            {"9", "Sorry, the number of fifth moves must be from 1 to 8."},
            {"2", "White asks for 2 fifth moves."},
            {"stay", "Black takes Black."},
            {"g7", "Black offers g7."},
            {"j10", "Sorry, that move, or a mirror image of it, is offered already."},
            {"g8", "Black offers g8."},
            {"a1", "Sorry, that move was not offered."},
            {"g8", "White keeps g8."},
            {"a1", "White plays a1."}};
        for (const auto& [line, message] : lines) {
            CHECK(played.type(line) == message);
        }
        CHECK(played.moves() == "h8h9i9i8g8a1");
        CHECK(heading_text(played.controller).starts_with("renju on 15x15, Kagetsu |"));
    }

    TEST_CASE("the computer plays either side of every opening rule against a person") {
        for (const OpeningRule& rule : opening_rules()) {
            for (const Side side : {Side::black, Side::white}) {
                CAPTURE(rule.name);
                TerminalGame played{game_by(rule.name), {.person = side}, 1, 3ms};
                played.wait();
                for (int index = 0; const Opening* opening = played.controller.game().opening();
                     ++index) {
                    const Point point = Size{}.point_at(index % Size{}.area());
                    if (opening->task() == Opening::Task::swap) {
                        played.type("swap");
                    } else if (opening->task() == Opening::Task::declare) {
                        played.type("count 3");
                    } else if (opening->allows(point)) {
                        played.type(protocol::move_name(point));
                    }
                }
                CHECK(played.stones() >= 3);
                CHECK(played.controller.game().position().side_to_move() ==
                      played.controller.players().person);
            }
        }
    }

    TEST_CASE("in Swap2 the computer answers a lopsided opening with the better colour") {
        TerminalGame played{game_by("swap2")};
        played.type("h8");
        played.type("a1");
        CHECK(played.type("i8").find("Zeno takes Black") != std::string::npos);
        CHECK(played.controller.players().person == Side::white);
        CHECK(played.stones() == 3);
        CHECK(played.type("undo").starts_with("Sorry"));
    }

    TEST_CASE("in Swap2 the person may take either colour, or add two stones") {
        for (const std::string choice : {"black", "white", "add"}) {
            TerminalGame played{game_by("swap2"), {.person = Side::white}};
            CHECK(played.wait().starts_with("Zeno places "));
            CHECK(played.type("h8") == "Sorry, a colour must be chosen first.");
            played.type(choice);
            for (int x = 0; played.controller.game().opening() != nullptr; ++x) {
                played.type(protocol::move_name({x, 7}));
            }
            const Side person = played.controller.players().person;
            CHECK(played.controller.game().position().side_to_move() == person);
            CHECK((choice == "add" ? played.stones() >= 5 : person == parse_colour(choice)));
        }
    }
}

}  // namespace
}  // namespace zeno::brain
