#include "protocol/records/game_reader.hpp"

#include <doctest/doctest.h>

namespace zeno::protocol {
namespace {

struct SampleFile {
    std::string name;
    std::string bytes;
    std::string expected;
};

/// The main line with row 1 at the top, or the refusal.
std::string moves_or_refusal(const SampleFile& file, const ReadOptions& options = {}) try {
    return move_names(parse_game(file.bytes, file.name, options).moves, " ");
} catch (const std::invalid_argument& error) {
    return error.what();
}

std::string repeated(const std::string& text, int times) {
    std::string result;
    for (int i = 0; i < times; ++i) {
        result += text;
    }
    return result;
}

ReadOptions picking(std::size_t game) {
    ReadOptions options;
    options.game = game;
    return options;
}

std::string psq_with(const std::string& lines) {
    return "Piskvorky 15x15, 11:11, 0\n" + lines;
}

std::string library_with(const std::string& nodes) {
    return "\xffRenLib\xff\3\4" + std::string(10, '\xff') + nodes;
}

TEST_CASE("a game reads the same from every format, whatever the file is called") {
    const std::vector<std::string> files{
        psq_with("8,8,0\n9,9,0\n10,7,5\n-1"),
        "Club night\n\n" + psq_with("8,8\n9,9\n10,7\n"),
        "Piskvorky 15x15; 11:11; 0\r\n8;8;0\r\n9;9;0\r\n10;7;5\r\n-1;;\r\n",
        "Ann\nBob\n7,7,0\n8,8,0\n9,6,5\n0",
        "15\n15\n3\n7 7\n8 8\n6 9\n",
        "(;GM[1];B[hh];;W[ii](;B[jg])(;B[aa]))",
        "From the club:\n(\n;AddBlack[]Black[hh]\n;White[ii];B[jg]\n)\n",
        library_with({"\0\0\x78\0\x89\0\x6a\x40", 8}),
        "\3\x70\x80\x63",
        "<?xml version='1.0'?>\n<database><game><move>h8 i7 j9</move></game></database>",
        "[Black \"a\"]\r\n\r\n1. h8 i7 2. j9 white 1-0\r\n",
        "h8i9j7",
        "h8i9\nj7",
        "\xef\xbb\xbf# Mine\r\n1. H8 I9\r\n\r\n2.j7  # good",
        "A game\n1 h8 2 i9 3 j7 1-0",
        "1. h8 2. i9 3. j7 resigns",
        "1. h8 -- 2. i9 -- 3. j7 white",
        "no,black,white\n1,h8,i9\n2,j7,\n",
        "h8_i9_j7",
        "7,7\n8,8\n9,6",
        "Club night\n```\n7,7\n8,8\n9,6\n```",
        "1 7,7\n2 8,8\n3 9,6\n"};
    for (const std::string& bytes : files) {
        CAPTURE(bytes);
        CHECK(moves_or_refusal({"", bytes, ""}) == "h8 i9 j7");
    }
    CHECK(moves_or_refusal({"saved.sgf", files.front(), ""}) == "h8 i9 j7");
}

TEST_CASE("--rows turns a list over, and no format that fixes its own coordinates") {
    ReadOptions from_below;
    from_below.rows = Rows::bottom;
    CHECK(moves_or_refusal({"", "a1 pass b2", ""}, from_below) == "a15 pass b14");
    for (const char* bytes : {"(;B[aa])", "0,0", "<game><move>a15</move></game>"}) {
        CHECK(moves_or_refusal({"", bytes, ""}, from_below) == "a1");
    }
}

TEST_CASE("what has no place in its format is refused with the line and the cause") {
    const std::vector<SampleFile> files{
        {"", " \n", "it is empty"},
        {"", psq_with("8,8,0\n16,1,0"), "line 3: 16,1 is off the 15x15 board"},
        {"", psq_with("8,8,0\n8,8,0"), "line 3: 8,8 is occupied"},
        {"", psq_with("8,8\n9.9\n7,7\n-1"), "line 3: expected a move"},
        {"", psq_with("8,8\n9.9\n-1"), "line 3: expected a move"},
        {"", psq_with("8,8,0\n9,x,0\nA\nB\n-1"), "line 3: expected a move"},
        {"", psq_with("8,8,0\n9,x,0\n\nB\n-1"), "line 3: expected a move"},
        {"", psq_with("8,8,0\n9,1"), "line 3: the file ends within a move"},
        {"", "Piskvorky 99x99", "line 1: bad board size"},
        {"a.PSQ", "h8", "line 1: expected a header"},
        {"a.rec", "A\nB\n1,1,0\n\n1,x,0", "line 5: expected a move"},
        {"a.rec", "A\nB\n20,1,0", "line 3: 20,1 is off the 20x20 board"},
        {"", "15\n15\n2\n7 7\n", "line 3: it announces 2 moves, but 1 follow"},
        {"", "h8\ni9 h8", "line 2: h8 is occupied"},
        {"", "h8 i9\n1 0", "line 2: expected a move"},
        {"", "row,column\n7,8", "line 1: expected a move"},
        {"", "7,7\n8,8\n1 0", "line 3: expected a move"},
        {"", "1. h8 i9 4. j7", "line 1: the move number \"4\" does not fit"},
        {"", "h8 i9 1-0\nj7", "line 2: \"j7\" comes after the result"},
        {"", "h8 -- i9", "line 1: \"--\" may be a pass or a swap"},
        {"", "h8i9j7\na1a2a3a4a5a6", "line 2: it may go on with the game above"},
        {"", "(;B[hh]\n;W[hh])", "line 2: hh is occupied"},
        {"", "(;B[hh];W[ii]", "line 1: it is cut short"},
        {"", "(;B[hh])\n;W[ii])", "line 2: \";W[ii])\" is outside"},
        {"", "(;B[hh];AB[aa])", "line 1: AB changes the board"},
        {"", "<game>\n<move>h8</game>", "line 2: bad XML"},
        {"", "<!-- -->\n<game><move>h8 9i</move></game>", "line 2: "},
        {"", "[Black \"a\"]\n1. h8 i9 3. j7", "line 2: the move number"},
        {"", library_with("\x78\xc0"), "it is cut short"},
        {"", library_with("\x10\x40"), "byte 20: 0x10 is no point"},
        {"a.pos", "\5\x70\x80", "it announces 5 moves, but 2 follow"},
        {"a.sgf", repeated("(;", 5000), "line 1: it is over the limit of 4096 nested"},
        {"", repeated("(;B[zz])", 10'001), "it is over the limit of 10000 broken games"},
        {"", repeated("pass ", 3000), "line 1: it is over the limit of 2048 moves"},
        {"", repeated("1\n", 600'000), "it is no database, and over the limit"}};
    for (const SampleFile& file : files) {
        CHECK(moves_or_refusal(file).substr(0, file.expected.size()) == file.expected);
    }
}

TEST_CASE("a game is picked from several, and a broken one does not cost the others") {
    for (const char* bytes : {"(;B[hh];W[hh])(;B[hh];W[aa];B[bb])", "h8i9j7h8\nh8a1b2",
                              "1. h8 i9 2. h8\n1. h8 a1 2. b2",
                              "<game><move>h8 h8</move></game><game><move>h8 a15 b14</move></game>",
                              "[Event \"\"]\n1. h8 h8 *\n[Event \"\"]\n1. h8 a15 2. b14 *"}) {
        CAPTURE(bytes);
        CHECK(moves_or_refusal({"", bytes, ""}).ends_with("is occupied"));
        CHECK(moves_or_refusal({"", bytes, ""}, picking(2)) == "h8 a1 b2");
        CHECK(moves_or_refusal({"", bytes, ""}, picking(3)) == "it holds only 2 games");
    }
    CHECK(moves_or_refusal({"", "h8i9j7\na1a2a3\nb1", ""}) == "h8 i9 j7 a1 a2 a3 b1");
    CHECK(moves_or_refusal({"", "h8i9j7\na1a2a3a4a5a6", ""}, picking(1)) == "h8 i9 j7");
}

TEST_CASE("a record has its own rule and size, unless the options override them") {
    for (const std::string& bytes :
         {psq_with("8,8,0\nA\nB\n-1\n2,Renju"), std::string{"(;RU[4];B[hh])"},
          std::string{"(;RU[Free Renju])"}, std::string{"<game rule='24'><move/></game>"},
          std::string{"[Black \"a\"]\n1. h8 -- 2. h9"}}) {
        CAPTURE(bytes);
        CHECK(parse_game(bytes).rule == Rule::renju);
        ReadOptions options;
        options.rule = Rule::caro;
        options.size = {20, 20};
        CHECK(rule_note(parse_game(bytes, "", options)) == "caro, by --rule");
        CHECK(parse_game(bytes, "", options).size == Size{20, 20});
    }
    CHECK_FALSE(parse_game("(;RU[Japanese])").rule);
    CHECK(parse_game("(;SZ[20:9])").size == Size{20, 9});
    CHECK(parse_game("(;SZ[19];B[tt])").moves == std::vector{pass_move});
    CHECK(parse_game("(;SZ[20];B[tt])").moves == std::vector{Point{19, 19}});
}

TEST_CASE("each name goes to its colour") {
    const std::vector<SampleFile> files{
        {"", psq_with("8,8\n\nB\n-1"), "/B"},
        {"", psq_with("8,8\nA\n\n-1"), "A/"},
        {"", psq_with("8,8\n0.1\n0.2\n-1\n1,Renju"), "0.1/0.2"},
        {"", "Piskvorky 15x15, 7:7, 1\n8,8\nA\nB\n0", "B/A"},
        {"0101AaBb01.rec", "A\nB\n1,1,0", "A/B"},
        {"0101AaBb02.rec", "A\nB\n1,1,0", "B/A"},
        {"game02.rec", "A\nB\n1,1,0", "A/B"},
        {"", "[Black \"A\"]\n[White \"B\"]\n1. h8 i9 2. j7 black 3. a1 a2", "B/A"},
        {"",
         "<database><player id='7' name='A' surname='&amp;B'/><game "
         "white='7'><move/></game></database>",
         "/A &B"},
        {"", "(;PB[a\\]\x1b]PW[\xc8\xe2]CA[windows-1251])", "a]?/Ив"},
        // The second bytes of these two characters are a backslash and a bracket.
        {"", "(;CA[gbk]PB[\x81\x5c]PW[\x81\x5d];B[hh])", "乗/乚"},
        {"",
         "<?xml version='1.0' encoding='koi8-r'?><a><player id='1' name='\xf1'/><game "
         "black='1'><move/></game></a>",
         "Я/"}};
    for (const SampleFile& file : files) {
        const GameRecord record = parse_game(file.bytes, file.name);
        CHECK(record.black + '/' + record.white == file.expected);
    }
}

TEST_CASE("text that does not decode costs no move, and --encoding overrides a wrong CA") {
    const std::string bytes = "(;CA[UTF-8]PB[\xba\xda\x81\x5c];B[hh];W[ii])";
    const GameRecord record = parse_game(bytes);
    CHECK(record.moves.size() == 2);
    CHECK(record.skipped.contains(std::string{undecoded_text}));
    ReadOptions options;
    options.encoding = "gbk";
    CHECK(parse_game(bytes, "", options).black == "黑乗");
}

}  // namespace
}  // namespace zeno::protocol
