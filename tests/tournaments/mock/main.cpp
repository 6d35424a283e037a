// A brain that answers at once, and misbehaves as its arguments say:
//
//   scan            plays the first free point, row by row (the default)
//   random SEED     plays at random near the last stone
//   repeatable      the same, but seeded by the game so far
//   script X,Y...   plays the first of these points that is free, then scans
//   swap2 A B C     answers SWAP2BOARD with 0, 3 and 5 stones by A, B and C, with + for a space
//   steps A B...    answers step 1, 2... of an opening rule by A, B..., with / between lines
//   say TEXT        scans, and prints the text before each move
//   chatty          wraps its replies in banners, remarks, stray lines, further text and CR LF
//   suggest         proposes each move by SUGGEST, and needs CR LF
//   deaf NAME       goes by that name, and drops what arrives just after its move
//   slow-start MS   takes that long to answer START
//   one-game        exits when a second game starts
//   sleep MS        thinks that long
//   share PERCENT   thinks for that share of timeout_turn, on a busy core
//   hog MB          touches that much memory
//   die, stall, occupied, off-board, garble, flood, flood-line, refuse, mute

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <set>
#include <string>
#include <thread>
#include <vector>

#include "core/player/random.hpp"
#include "core/position/types.hpp"

namespace zeno::tournaments {
namespace {

using std::chrono::milliseconds;

void say(const std::string& text) {
    if (write(STDOUT_FILENO, text.data(), text.size()) < 0) {
        std::_Exit(1);
    }
}

std::string text_of(Point point) {
    return std::to_string(point.x) + ',' + std::to_string(point.y);
}

class MockBrain {
public:
    explicit MockBrain(std::vector<std::string> arguments)
        : arguments_(std::move(arguments)), random_(mode() == "random" ? number() : 0) {}

    void obey(const std::string& line) {
        Point point;
        if (line.starts_with("ABOUT")) {
            say("name=\"" + (mode() == "deaf" ? arguments_.at(1) : "mock") + "\", version=\"1\"\n");
        } else if (mode() == "suggest" && line.find("\r\n") == std::string::npos) {
            std::_Exit(1);
        } else if (std::sscanf(line.c_str(), "PLAY %d,%d", &point.x, &point.y) == 2) {
            place(point);
            say(text_of(point) + '\n');
        } else if (std::sscanf(line.c_str(), "START %d", &size_.width) == 1) {
            start({size_.width, size_.width});
        } else if (std::sscanf(line.c_str(), "RECTSTART %d,%d", &point.x, &point.y) == 2) {
            start({point.x, point.y});
        } else if (std::sscanf(line.c_str(), "TURN %d,%d", &point.x, &point.y) == 2) {
            place(point);
            move();
        } else if (std::sscanf(line.c_str(), "%d,%d", &point.x, &point.y) == 2) {
            place(point);
        } else if (mode() == "steps" && line.starts_with("yx")) {
            std::string answer = arguments_.at(std::stoi(line.substr(line.find("step") + 4)));
            std::ranges::replace(answer, '/', '\n');
            say(answer + '\n');
        } else if (line.starts_with("BOARD") || line.starts_with("SWAP2BOARD")) {
            stones_.clear();
            is_in_swap2_ = line.starts_with("SWAP2BOARD");
        } else if (line.starts_with("DONE") && is_in_swap2_) {
            std::string answer = arguments_.at(1 + stones_.size() / 2);
            std::ranges::replace(answer, '+', ' ');
            say(answer + '\n');
        } else if (line.starts_with("BEGIN") || line.starts_with("DONE")) {
            move();
        } else {
            std::sscanf(line.c_str(), "INFO timeout_turn %d", &turn_ms_);
        }
    }

private:
    [[nodiscard]] std::string_view mode() const {
        return arguments_.empty() ? std::string_view{"scan"} : arguments_[0];
    }
    [[nodiscard]] int number() const { return std::stoi(arguments_.at(1)); }
    [[nodiscard]] bool is_free(Point point) const {
        return size_.contains(point) && !stones_.contains(size_.index_of(point));
    }

    void start(Size size) {
        if (mode() == "one-game" && !stones_.empty()) {
            std::_Exit(0);
        }
        size_ = size;
        stones_.clear();
        if (mode() == "repeatable") {
            random_ = Random{0};
        }
        last_ = {size.width / 2, size.height / 2};
        if (mode() == "slow-start") {
            std::this_thread::sleep_for(milliseconds{number()});
        }
        if (mode() != "mute") {
            say(mode() == "refuse"   ? "ERROR unsupported size\n"
                : mode() == "chatty" ? "Welcome!\r\nok\r\n"
                                     : "OK\n");
        }
    }

    void place(Point point) {
        stones_.insert(size_.index_of(point));
        last_ = point;
        if (mode() == "repeatable") {
            random_ = Random{random_.next(), static_cast<std::uint64_t>(size_.index_of(point))};
        }
    }

    Point choose() {
        for (int reach = 2; mode() == "random" || mode() == "repeatable";
             reach = std::min(reach + 1, 2 * Size::max_side)) {
            const Point point{last_.x + random_.between(-reach / 2, reach / 2),
                              last_.y + random_.between(-reach / 2, reach / 2)};
            if (is_free(point)) {
                return point;
            }
        }
        Point point;
        for (const std::string& word : arguments_) {
            if (std::sscanf(word.c_str(), "%d,%d", &point.x, &point.y) == 2 && is_free(point)) {
                return point;
            }
        }
        int index = 0;
        while (!is_free(size_.point_at(index))) {
            ++index;
        }
        return size_.point_at(index);
    }

    void think() {
        const auto start = std::chrono::steady_clock::now();
        while (mode() == "share" &&
               std::chrono::steady_clock::now() < start + milliseconds{turn_ms_ * number() / 100}) {
        }
        if (mode() == "sleep" || mode() == "stall") {
            std::this_thread::sleep_for(milliseconds{mode() == "sleep" ? number() : 600'000});
        } else if (mode() == "hog") {
            ballast_.assign(static_cast<std::size_t>(number()) << 20, 'x');
        } else if (mode() == "die") {
            std::fputs("out of luck\n", stderr);
            std::_Exit(7);
        }
        while (mode().starts_with("flood")) {
            say("MESSAGE " + std::string(4000, 'x') + (mode() == "flood" ? "\n" : ""));
        }
    }

    void move() {
        think();
        if (mode() == "garble" || mode() == "off-board") {
            return say(mode() == "garble" ? "h8\n" : "-1,99\n");
        }
        if (mode() == "suggest") {
            return say("SUGGEST " + text_of(choose()) + '\n');
        }
        if (mode() == "say") {
            say(arguments_.at(1) + '\n');
        }
        place(mode() == "occupied" && !stones_.empty() ? last_ : choose());
        const std::string text = text_of(last_);
        say(mode() == "chatty"
                ? "MESSAGE 1,1\r\nDEBUG 2,2\r\n\r\nUNKNOWN key\r\n" + text + " ok\r\n"
                : text + '\n');
        if (mode() == "deaf") {
            pollfd input{STDIN_FILENO, POLLIN, 0};
            std::string dropped(1 << 12, '\0');
            if (poll(&input, 1, 10) > 0 &&
                read(STDIN_FILENO, dropped.data(), dropped.size()) <= 0) {
                std::_Exit(0);
            }
        }
    }

    std::vector<std::string> arguments_;
    Random random_;
    Size size_;
    int turn_ms_ = 0;
    std::set<int> stones_;
    bool is_in_swap2_ = false;
    Point last_;
    std::string ballast_;
};

}  // namespace
}  // namespace zeno::tournaments

int main(int argc, char** argv) {
    zeno::tournaments::MockBrain brain{{argv + 1, argv + argc}};
    std::string line(256, '\0');
    while (std::fgets(line.data(), static_cast<int>(line.size()), stdin) != nullptr &&
           !line.starts_with("END")) {
        brain.obey(line.substr(0, line.find('\0')));
    }
}
