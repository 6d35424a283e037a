#include "tournaments/play/game.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/game/game.hpp"
#include "protocol/input/opening_steps.hpp"
#include "protocol/text/notation.hpp"
#include "tournaments/match/move_ratings.hpp"
#include "tournaments/openings/opening_key.hpp"
#include "tournaments/support/digest.hpp"

namespace zeno::tournaments {
namespace {

/// An answer of one stone takes White, and that stone is the first move after the opening.
void apply_swap2_answer(Opening& opening, std::span<const Point> stones) {
    const bool is_choice = opening.task() == Opening::Task::swap;
    if (is_choice && stones.size() <= 1) {
        return opening.take_colour(stones.empty() ? Side::black : Side::white);
    }
    if (is_choice && opening.step().alternative != 0) {
        opening.take_alternative();
    }
    if (std::ssize(stones) != opening.step().places) {
        throw std::invalid_argument(fmt::format("it placed {} stones with {} on the board",
                                                stones.size(), opening.stones().size()));
    }
    for (const Point stone : stones) {
        opening.place(stone);
    }
}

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
                play_opening(protocol::parse_opening_rule(settings_.opening_rule));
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

    /// The opener starts with Black, and each swap exchanges the brains.
    void play_opening(const OpeningRule& rule) {
        Opening opening{rule, settings_.size, settings_.rule};
        BrainClient::Swap2Reply reply{};
        while (!opening.is_done()) {
            const Side openers_colour = opening.openers_colour();
            BrainClient& actor = address(opening.actor());
            try {
                if (rule.name == "swap2") {
                    reply = actor.request_swap2(opening.stones());
                    apply_swap2_answer(opening, reply.moves);
                } else {
                    reply.time = actor.request_step(opening);
                }
            } catch (const std::invalid_argument& error) {
                throw Fault{Reason::illegal, fmt::format("broke {}: {}", rule.title, error.what())};
            }
            if (opening.openers_colour() != openers_colour) {
                std::swap(black_, white_);
            }
            while (record_.moves.size() < opening.stones().size()) {
                place(opening.stones()[record_.moves.size()], std::exchange(reply.time, {}));
                ++result_.opening_stones;
            }
        }
        result_.opening = opening_key(opening.stones(), settings_.size);
        if (reply.moves.size() == 1) {
            addressed_ = Side::white;
            place(reply.moves.front(), reply.time);
        }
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
