#include "brain/review/review_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "protocol/text/board_drawing.hpp"
#include "protocol/text/notation.hpp"
#include "protocol/text/report_text.hpp"

namespace zeno::brain {
namespace {

std::string ending_text(const Review& review) {
    if (!review.winner) {
        return std::ssize(review.record.moves) == review.record.size.area()
                   ? "The board is full: a draw."
                   : "The record ends without a five.";
    }
    std::string text =
        fmt::format("{} wins by a {} at move {}", protocol::side_name(*review.winner),
                    review.five.empty() ? "foul" : "five", review.length);
    if (const std::optional<int> number = review.forced_from();
        number && static_cast<std::size_t>(*number) < review.length) {
        text += fmt::format(", forced from move {} on", *number);
    }
    if (review.length < review.record.moves.size()) {
        text += fmt::format(". The record goes on: was the rule really {}",
                            protocol::rule_name(review.rule));
        return text + '?';
    }
    return text + '.';
}

std::string review_row(std::string_view number, std::string_view side, std::string_view move,
                       std::string_view rating, std::string_view better,
                       std::string_view better_rating, std::string_view remark) {
    std::string row = fmt::format("{:>4}  {:<7}{:<5}{:>11}   {:<7}{:>11}   {}", number, side, move,
                                  rating, better, better_rating, remark);
    row.erase(row.find_last_not_of(' ') + 1);
    return row + '\n';
}

}  // namespace

std::string move_remark(const ReviewedMove& move) {
    if (move.is_after_end) {
        return "after the end of the game";
    }
    if (move.verdict != Verdict::play_on) {
        return move.verdict == Verdict::five ? "five" : "foul";
    }
    if (move.misses_win()) {
        return move.allows_win() ? "throws away a forced win and allows one"
                                 : "throws away a forced win";
    }
    if (move.allows_win()) {
        return "allows a forced win";
    }
    return move.is_mistake() ? "mistake" : "";
}

std::string move_rating_text(const MoveReport& move) {
    return protocol::rating_text(move.rating, move.outcome, move.plies);
}

std::string review_title(const Review& review) {
    const protocol::GameRecord& record = review.record;
    const std::string game = protocol::game_name(record.size, review.rule);
    return record.black.empty() || record.white.empty()
               ? "A game of " + game
               : fmt::format("{} (Black) against {} (White), {}", record.black, record.white, game);
}

std::string review_conclusion(const Review& review) {
    const auto mistakes = [&](Side side) {
        return std::ranges::count_if(review.moves, [side](const ReviewedMove& move) {
            return move.side == side && move.is_mistake();
        });
    };
    return fmt::format("{} Mistakes: Black {}, White {}.", ending_text(review),
                       mistakes(Side::black), mistakes(Side::white));
}

std::string review_text(const Review& review) {
    std::string text = review_title(review) + "\n\n" +
                       review_row("", "Side", "Move", "Rating", "Better", "Rating", "");
    for (const ReviewedMove& move : review.moves) {
        text += review_row(std::to_string(move.number), protocol::side_name(move.side),
                           protocol::move_name(move.played.move),
                           move.is_after_end ? "" : move_rating_text(move.played),
                           move.has_better() ? protocol::move_name(move.best.move) : "",
                           move.has_better() ? move_rating_text(move.best) : "", move_remark(move));
    }
    return text + '\n' + review_conclusion(review) + '\n';
}

}  // namespace zeno::brain
