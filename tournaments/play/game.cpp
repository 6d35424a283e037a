#include "tournaments/play/game.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/game/game.hpp"
#include "core/player/swap2.hpp"
#include "protocol/text/notation.hpp"
#include "tournaments/match/move_ratings.hpp"
#include "tournaments/openings/opening_key.hpp"
#include "tournaments/support/digest.hpp"

namespace zeno::tournaments {
namespace {

class RefereedGame {
public:
    RefereedGame(const MatchSettings& settings, const DealtOpening& opening, BrainClient& black,
                 BrainClient& white)
        : game_(Position{settings.size, settings.rule}, DrawRule::gomocup),
          settings_(settings),
          black_(&black),
          white_(&white) {
        record_.size = settings.size;
        result_.opening = opening.key;
        for (const Point move : opening.moves) {
            place(move, {});
        }
        result_.opening_stones = game_.position().stone_count();
    }

    PlayedGame play(int number) && {
        try {
            for (const Side side : {Side::black, Side::white}) {
                address(side).start_game(number);
            }
            if (!settings_.opening_rule.empty()) {
                open_by_swap2();
                result_.opening = opening_key(
                    std::span{record_.moves}.first(result_.opening_stones), record_.size);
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
        if (std::ranges::count(result_.ratings, std::optional<int>{}) ==
            std::ssize(result_.ratings)) {
            result_.ratings.clear();
        }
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
            if (const auto winner = agreed_winner(result_.ratings, settings_.win_adjudication)) {
                return end(winner, Reason::adjudication);
            }
            if (is_agreed_draw(result_.ratings, settings_.draw_adjudication)) {
                return end(std::nullopt, Reason::adjudication);
            }
            if (settings_.draw_after > 0 && std::ssize(record_.moves) >= settings_.draw_after) {
                return end(std::nullopt, Reason::length);
            }
            const auto [move, time, rating] =
                address(game_.position().side_to_move()).request_move(record_.moves);
            place(move, time, rating);
        }
        if (game_.ending() == Ending::foul) {
            end(game_.winner(), Reason::foul,
                protocol::move_name(record_.moves.back()) + " is forbidden");
        } else {
            end(game_.winner(), game_.winner() ? Reason::five : Reason::full);
        }
    }

    void place(Point move, Milliseconds time, std::optional<int> rating = {}) {
        if (!game_.position().is_free(move)) {
            throw Fault{Reason::illegal,
                        fmt::format("played {},{}, which is {}", move.x, move.y,
                                    record_.size.contains(move) ? "occupied" : "off the board")};
        }
        game_.play(move);
        record_.add(move, time);
        result_.ratings.push_back(rating);
    }

    void end(std::optional<Side> winner, Reason reason, std::string detail = {}) {
        result_.winner = winner;
        result_.reason = reason;
        result_.detail = std::move(detail);
    }

    Game game_;
    const MatchSettings& settings_;
    BrainClient* black_;
    BrainClient* white_;
    Side addressed_ = Side::black;
    GameResult result_;
    protocol::GameRecord record_;
};

}  // namespace

PlayedGame play_game(const MatchSettings& settings, int number, const DealtOpening& opening,
                     BrainClient& black, BrainClient& white) {
    return RefereedGame{settings, opening, black, white}.play(number);
}

}  // namespace zeno::tournaments
