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
        return review.ending == Ending::draw ? "The board is full: a draw."
                                             : "The record ends without a five.";
    }
    std::string text =
        fmt::format("{} wins by a {} at move {}", protocol::side_name(*review.winner),
                    review.ending == Ending::foul ? "foul" : "five", review.length);
    if (const std::optional<int> number = review.forced_from();
        number && static_cast<std::size_t>(*number) < review.length) {
        text += fmt::format(", forced from move {} on", *number);
    }
    if (review.length < review.record.moves.size()) {
        text += fmt::format(". The record goes on: was the rule really {}",
                            protocol::rule_name(review.rule()));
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
    const std::string game = protocol::game_name(record.size, review.rule());
    const auto name = [](const std::string& player) { return player.empty() ? "?" : player; };
    return record.black.empty() && record.white.empty()
               ? "A game of " + game
               : fmt::format("{} (Black) against {} (White), {}", name(record.black),
                             name(record.white), game);
}

std::string review_rule_text(const Review& review) {
    return fmt::format("The rule is {}.{}", protocol::rule_note(review.record),
                       review.opening.empty() ? "" : " The opening is " + review.opening + '.');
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

std::string review_text(const Review& review, protocol::Rows rows, ListedMoves listed) {
    const protocol::Notation notation{rows, review.record.size};
    std::string table;
    for (const ReviewedMove& move : review.moves) {
        if (listed == ListedMoves::all || move.is_mistake()) {
            table +=
                review_row(std::to_string(move.number), protocol::side_name(move.side),
                           protocol::move_name(move.played.move, notation),
                           move.is_after_end ? "" : move_rating_text(move.played),
                           move.has_better() ? protocol::move_name(move.best.move, notation) : "",
                           move.has_better() ? move_rating_text(move.best) : "", move_remark(move));
        }
    }
    if (!table.empty()) {
        table =
            '\n' + review_row("", "Side", "Move", "Rating", "Better", "Rating", "") + table + '\n';
    }
    return fmt::format("{}\n{}\n{}{}\n", review_title(review), review_rule_text(review), table,
                       review_conclusion(review));
}

protocol::GameRecord annotated_record(const Review& review, protocol::Rows rows) {
    protocol::GameRecord record = review.record;
    const std::span<const Point> moves = review.record.moves;
    for (const ReviewedMove& move : review.moves) {
        std::string comment = move.is_after_end ? "" : move_rating_text(move.played);
        if (const std::string remark = move_remark(move); !remark.empty()) {
            comment += (comment.empty() ? "" : ", ") + remark;
        }
        if (move.has_better()) {
            const std::string rating = move_rating_text(move.best);
            comment +=
                fmt::format(". Better: {}, {}",
                            protocol::move_name(move.best.move, {rows, record.size}), rating);
            std::vector<Point> line{moves.begin(), moves.begin() + move.number - 1};
            line.insert(line.end(), move.best_line.begin(), move.best_line.end());
            record.add_line(line);
            record.add_line(std::span{line}.first(move.number), "Zeno: " + rating);
        }
        record.add_line(moves.first(move.number), "Zeno: " + comment);
    }
    std::string& summary = record.tags["C"];
    summary += fmt::format("{}Zeno: {} {} Ratings are for the side that plays.",
                           summary.empty() ? "" : "\n", review_rule_text(review),
                           review_conclusion(review));
    return record;
}

}  // namespace zeno::brain
