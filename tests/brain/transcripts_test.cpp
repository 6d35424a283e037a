#include <doctest/doctest.h>

#include <algorithm>
#include <fstream>

#include "protocol/input/arguments.hpp"
#include "protocol/text/fields.hpp"
#include "tests/brain/brain_process.hpp"
#include "tests/support/shared_data.hpp"

namespace zeno::test {
namespace {

/// Sends a manager's recorded lines and checks each reply. The recorded brain made other moves
/// than Zeno does, so a point that does not fit the game is replaced by one that does.
class Replay {
public:
    /// Recorded clocks allow seconds for a move.
    Replay() { brain_.send("INFO max_node 200\n"); }

    void line(const std::string& text) {
        const auto [word, rest] = protocol::split_word(text);
        if (word == "TURN") {
            stones_.push_back(free_point_from(protocol::parse_point(rest)));
            send("TURN " + protocol::point_text(stones_.back()));
            expect_move();
        } else if (word == "TAKEBACK") {
            send("TAKEBACK " + protocol::point_text(stones_.back()));
            stones_.pop_back();
            REQUIRE(brain_.reply() == "OK");
        } else if (word != "END") {
            send(text);
            follow(word, rest);
        }
    }

    void end() {
        send("END");
        CHECK(brain_.rest().empty());
        CHECK(brain_.exit_code() == 0);
        CHECK(moves_ > 0);
    }

private:
    void send(const std::string& text) { brain_.send(text + "\r\n"); }

    void follow(std::string_view word, std::string_view rest) {
        if (word == "START" || word == "RECTSTART" || word == "RESTART") {
            size_ = rest.empty() ? size_ : protocol::parse_start(rest).size;
            stones_.clear();
            REQUIRE(brain_.reply() == "OK");
        } else if (word == "ABOUT") {
            REQUIRE(brain_.reply().starts_with("name=\"Zeno\""));
        } else if (word == "BOARD" || word == "SWAP2BOARD") {
            stones_.clear();
            is_in_swap2_ = word == "SWAP2BOARD";
        } else if (is_in_swap2_ && word == "DONE") {
            const std::string reply = brain_.reply();
            CHECK((std::ranges::count(reply, ',') == (stones_.empty() ? 3 : 1) ||
                   (!stones_.empty() && reply == "SWAP")));
        } else if (word == "BEGIN" || word == "DONE") {
            expect_move();
        } else if (word != "INFO") {
            stones_.push_back(is_in_swap2_ ? protocol::parse_point(word)
                                           : protocol::parse_listed_stone(word).point);
        }
    }

    void expect_move() {
        const Point move = protocol::parse_point(brain_.reply());
        REQUIRE(size_.contains(move));
        REQUIRE(is_free(move));
        REQUIRE(brain_.last_message().starts_with("MESSAGE rating "));
        stones_.push_back(move);
        ++moves_;
    }

    [[nodiscard]] bool is_free(Point point) const {
        return std::ranges::find(stones_, point) == stones_.end();
    }

    [[nodiscard]] Point free_point_from(Point point) const {
        while (!is_free(point)) {
            point = size_.point_at((size_.index_of(point) + 1) % size_.area());
        }
        return point;
    }

    BrainProcess brain_;
    Size size_;
    std::vector<Point> stones_;
    int moves_ = 0;
    bool is_in_swap2_ = false;
};

}  // namespace

TEST_CASE("the three managers' transcripts get the replies that they wait for" *
          doctest::skip(shared_data_missing())) {
    int replayed = 0;
    for (const auto& entry : std::filesystem::directory_iterator{shared_data() / "transcripts"}) {
        const std::string name = entry.path().filename().string();
        CAPTURE(name);
        Replay replay;
        std::ifstream file{entry.path()};
        for (std::string line; std::getline(file, line);) {
            CAPTURE(line);
            replay.line(std::string{protocol::trimmed(line)});
        }
        replay.end();
        ++replayed;
    }
    CHECK(replayed >= 10);
}

}  // namespace zeno::test
