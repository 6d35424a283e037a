#include "tournaments/match/move_ratings.hpp"

#include <algorithm>
#include <cstdlib>
#include <string>

#include "core/position/score.hpp"
#include "protocol/text/fields.hpp"

namespace zeno::tournaments {
namespace {

/// Past this, a rating is a proof.
constexpr int max_reported_rating = win_rating - Size::max_side * Size::max_side - 1;

int proof_rating(bool is_win, std::string_view plies) {
    const int longest = win_rating - max_reported_rating - 1;
    const int rating =
        win_rating - std::clamp(protocol::whole_number(plies).value_or(longest), 0, longest);
    return is_win ? rating : -rating;
}

/// `text` is what follows the word for a rating.
std::optional<int> leading_rating(std::string_view text) {
    auto [word, rest] = protocol::split_word(text);
    if (word == "win" || word == "loss") {
        const auto [in, plies] = protocol::split_word(rest);
        return proof_rating(word == "win", in == "in" ? protocol::split_word(plies).first : "");
    }
    if (word == "draw") {
        return 0;
    }
    if (word.starts_with("+m") || word.starts_with("-m")) {
        return proof_rating(word.front() == '+', word.substr(2));
    }
    const std::optional<int> number =
        protocol::whole_number(word.substr(word.starts_with('+') ? 1 : 0));
    return number ? std::optional{std::clamp(*number, -max_reported_rating, max_reported_rating)}
                  : std::nullopt;
}

int for_side(Side side, std::size_t ply, int rating) {
    return (ply % 2 == 0) == (side == Side::black) ? rating : -rating;
}

/// Whether the last moves that the rule looks at all have a rating that `holds`, seen by `side`.
template <typename Predicate>
bool last_ratings(const MoveRatings& ratings, Adjudication rule, Side side, Predicate holds) {
    if (rule.moves == 0 || std::ssize(ratings) < std::max(2 * rule.moves, rule.stones)) {
        return false;
    }
    for (auto ply = static_cast<std::size_t>(std::ssize(ratings) - std::ptrdiff_t{2} * rule.moves);
         ply < ratings.size(); ++ply) {
        const std::optional<int>& rating = ratings[ply];
        if (!rating || !holds(for_side(side, ply, *rating))) {
            return false;
        }
    }
    return true;
}

/// The move from which a side's ratings were all decisive for the winner; the last move if even its
/// last rating was not, and nothing if it gave none.
std::optional<int> first_decisive_move(const MoveRatings& ratings, Side side, Side winner) {
    std::optional<int> move;
    const int last = static_cast<int>(ratings.size());
    for (int ply = side == Side::black ? 0 : 1; ply < last; ply += 2) {
        if (const std::optional<int>& rating = ratings[ply]) {
            const bool sees = for_side(winner, ply, *rating) >= Foresight::decisive_rating;
            move = sees ? std::min(move.value_or(last), ply + 1) : last;
        }
    }
    return move;
}

}  // namespace

std::optional<int> rating_in(std::string_view message) {
    std::string text = protocol::lowered(message);
    std::ranges::replace_if(
        text, [](char c) { return c == '=' || c == ':' || c == '|' || c == ','; }, ' ');
    for (std::string_view rest = text; !rest.empty();) {
        const auto [word, after] = protocol::split_word(rest);
        if (word == "[pondering]" || (word == "multipv" && !after.starts_with("1 "))) {
            break;
        }
        if (word == "rating" || word == "eval" || word == "ev" || word == "evaluation") {
            return leading_rating(after);
        }
        rest = after;
    }
    return std::nullopt;
}

std::optional<Side> agreed_winner(const MoveRatings& ratings, Adjudication rule) {
    for (const Side side : {Side::black, Side::white}) {
        if (last_ratings(ratings, rule, side, [&](int rating) { return rating >= rule.rating; })) {
            return side;
        }
    }
    return std::nullopt;
}

bool is_agreed_draw(const MoveRatings& ratings, Adjudication rule) {
    return last_ratings(ratings, rule, Side::black,
                        [&](int rating) { return std::abs(rating) <= rule.rating; });
}

std::optional<Foresight> foresight_in(const GameResult& game) {
    if (!game.winner || is_fault(game.reason)) {
        return std::nullopt;
    }
    const std::optional<int> black = first_decisive_move(game.ratings, Side::black, *game.winner);
    const std::optional<int> white = first_decisive_move(game.ratings, Side::white, *game.winner);
    if (!black || !white || std::abs(*black - *white) < Foresight::least_plies) {
        return std::nullopt;
    }
    return Foresight{*black < *white ? Side::black : Side::white, std::min(*black, *white),
                     std::max(*black, *white)};
}

}  // namespace zeno::tournaments
