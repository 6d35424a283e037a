#include "tournaments/play/game.hpp"

#include <fmt/format.h>

#include <utility>

#include "core/game/game.hpp"
#include "core/player/swap2.hpp"
#include "protocol/text/notation.hpp"
#include "tournaments/support/digest.hpp"

namespace zeno::tournaments {
namespace {

class RefereedGame {
public:
    RefereedGame(const MatchSettings& settings, const protocol::Opening& opening,
                 BrainClient& black, BrainClient& white)
        : game_(Position{settings.size, settings.rule}, DrawRule::gomocup),
          opens_by_swap2_(settings.swap2),
          black_(&black),
          white_(&white) {
        record_.size = settings.size;
        for (const Point move : opening) {
            place(move, {});
        }
        result_.opening_stones = game_.position().stone_count();
    }

    PlayedGame play(int number) && {
        try {
            for (const Side side : {Side::black, Side::white}) {
                address(side).start_game(number);
            }
            if (opens_by_swap2_) {
                open_by_swap2();
            }
            play_moves();
            for (const Side side : {Side::black, Side::white}) {
                address(side).finish_game();
            }
        } catch (const Fault& fault) {
            end(opponent(addressed_), fault.reason, fault.what());
            address(addressed_).discard();
        }
        record_.black = black_->player().name;
        record_.white = white_->player().name;
        result_.number = number;
        result_.black = {record_.black, black_->take_usage()};
        result_.white = {record_.white, white_->take_usage()};
        result_.digest = digest_of(record_.moves);
        return {std::move(result_), std::move(record_)};
    }

private:
    /// A fault is charged to the brain that was addressed last.
    BrainClient& address(Side side) {
        addressed_ = side;
        return side == Side::black ? *black_ : *white_;
    }

    /// Until the colours are settled the opener counts as Black.
    void open_by_swap2() {
        place_for_swap2(Side::black, swap2_first_stones, swap2_first_stones);
        Side chooser = Side::white;
        std::size_t placed = place_for_swap2(chooser, 0, 2);
        if (placed == 2) {
            chooser = Side::black;
            placed = place_for_swap2(chooser, 0, 1);
        }
        if (chooser != (placed == 0 ? Side::black : Side::white)) {
            std::swap(black_, white_);
        }
        result_.opening_stones = game_.position().stone_count() - static_cast<int>(placed);
    }

    /// Returns how many stones the brain has placed. So few can make no five and no foul.
    std::size_t place_for_swap2(Side side, std::size_t fewest, std::size_t most) {
        auto [moves, time] = address(side).request_swap2(record_.moves);
        if (moves.size() < fewest || moves.size() > most) {
            throw Fault{Reason::illegal,
                        fmt::format("placed {} stones in Swap2 with {} on the board", moves.size(),
                                    game_.position().stone_count())};
        }
        for (const Point move : moves) {
            place(move, std::exchange(time, {}));
        }
        return moves.size();
    }

    void play_moves() {
        while (!game_.is_over()) {
            const auto [move, time] =
                address(game_.position().side_to_move()).request_move(record_.moves);
            place(move, time);
        }
        if (game_.ending() == Ending::foul) {
            end(game_.winner(), Reason::foul,
                protocol::move_name(record_.moves.back()) + " is forbidden");
        } else {
            end(game_.winner(), game_.winner() ? Reason::five : Reason::full);
        }
    }

    void place(Point move, Milliseconds time) {
        if (!game_.position().is_free(move)) {
            throw Fault{Reason::illegal,
                        fmt::format("played {},{}, which is {}", move.x, move.y,
                                    record_.size.contains(move) ? "occupied" : "off the board")};
        }
        game_.play(move);
        record_.add(move, time);
    }

    void end(std::optional<Side> winner, Reason reason, std::string detail = {}) {
        result_.winner = winner;
        result_.reason = reason;
        result_.detail = std::move(detail);
    }

    Game game_;
    bool opens_by_swap2_;
    BrainClient* black_;
    BrainClient* white_;
    Side addressed_ = Side::black;
    GameResult result_;
    protocol::GameRecord record_;
};

}  // namespace

PlayedGame play_game(const MatchSettings& settings, int number, const protocol::Opening& opening,
                     BrainClient& black, BrainClient& white) {
    return RefereedGame{settings, opening, black, white}.play(number);
}

}  // namespace zeno::tournaments
