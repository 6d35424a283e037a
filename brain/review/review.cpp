#include "brain/review/review.hpp"

#include <algorithm>
#include <utility>

#include "core/position/score.hpp"
#include "protocol/text/notation.hpp"
#include "protocol/text/report_text.hpp"

namespace zeno::brain {
namespace {

/// Well above what two short searches of the same position disagree by.
constexpr double least_chance_lost_by_mistake = 0.15;

MoveReport rated_as(Point move, Score score) {
    return {move, score.points(), 0, score.outcome(), score.plies()};
}

Score score_of(const Report& report) {
    return report.outcome == Outcome::draw ? Score::draw() : Score::rated(Rating{report.rating});
}

class Reviewer {
public:
    Reviewer(Engine& engine, Review& review, const ReviewPlan& plan)
        : engine_(engine), review_(review), plan_(plan) {}

    void run() {
        replay();
        const std::size_t length = review_.length;
        const std::size_t first = length - std::min(length, plan_.last_moves.value_or(length));
        reports_.resize(length + 1);
        for (std::size_t ply = length + 1; ply-- > first;) {
            if (ply < length || !review_.winner) {
                search(ply);
            }
            if (plan_.on_progress) {
                plan_.on_progress(length + 1 - ply, length + 1 - first);
            }
        }
        for (std::size_t ply = first; ply < length; ++ply) {
            // A proof that one search found may bear on the next position, which was searched
            // before it. No move is blamed until that position has had a second look.
            if (ply + 1 < reports_.size() - (review_.winner ? 1 : 0) &&
                reports_[ply].outcome != Outcome::open &&
                reports_[ply + 1].outcome == Outcome::open) {
                search(ply + 1);
            }
            judge(review_.moves[ply], ply);
        }
        review_.moves.erase(review_.moves.begin(),
                            review_.moves.begin() + static_cast<std::ptrdiff_t>(first));
    }

private:
    void replay() {
        Position position{review_.record.size, review_.rule};
        for (const Point point : review_.record.moves) {
            ReviewedMove& move = review_.moves.emplace_back();
            move.number = position.stone_count() + 1;
            move.side = position.side_to_move();
            move.played.move = move.best.move = point;
            move.is_after_end = review_.winner.has_value();
            move.verdict = move.is_after_end ? Verdict::play_on : judge_move(position, point);
            review_.length += move.is_after_end ? 0 : 1;
            position.play(point);
            if (move.verdict == Verdict::five) {
                review_.winner = move.side;
                review_.five = winning_line(position, point);
            } else if (move.verdict == Verdict::foul) {
                review_.winner = opponent(move.side);
            }
        }
    }

    void search(std::size_t ply) {
        engine_.set_position(protocol::position_after(review_.record.size, review_.rule,
                                                      std::span{review_.record.moves}.first(ply)));
        Limits limits = plan_.limits;
        limits.start = Clock::now();
        reports_[ply] = engine_.think(limits);
    }

    [[nodiscard]] MoveReport rate_played(const ReviewedMove& move, std::size_t ply) const {
        const Point point = move.played.move;
        if (move.verdict != Verdict::play_on) {
            return rated_as(point,
                            move.verdict == Verdict::five ? Score::win_in(1) : Score::loss_in(1));
        }
        const Report& before = reports_[ply];
        const MoveReport after = rated_as(point, score_of(reports_[ply + 1]).for_parent());
        if (after.outcome != Outcome::open) {
            return after;
        }
        const auto listed = std::ranges::find(before.moves, point, &MoveReport::move);
        if (listed == before.moves.begin() ||
            (listed != before.moves.end() && listed->outcome != Outcome::open)) {
            return *listed;
        }
        return before.outcome == Outcome::loss ? rated_as(point, score_of(before)) : after;
    }

    void judge(ReviewedMove& move, std::size_t ply) const {
        const Report& before = reports_[ply];
        move.played = rate_played(move, ply);
        move.best = before.moves.front();
        move.best_line = before.main_line;
        // A proof's length is only a bound, so one proved move is not called better for it.
        const bool is_same_result =
            move.played.outcome != Outcome::open && move.played.outcome == move.best.outcome;
        if (move.has_better() && (is_same_result || move.played.rating >= move.best.rating)) {
            move.best_line = reports_[ply + 1].main_line;
            move.best_line.insert(move.best_line.begin(), move.played.move);
            move.best = move.played;
        }
        if (!move.has_better()) {
            move.best = move.played;
        }
    }

    Engine& engine_;
    Review& review_;
    const ReviewPlan& plan_;
    std::vector<Report> reports_;  ///< By the number of stones.
};

}  // namespace

bool ReviewedMove::is_mistake() const {
    return misses_win() || allows_win() ||
           protocol::win_chance(best.rating) - protocol::win_chance(played.rating) >=
               least_chance_lost_by_mistake;
}

std::optional<int> Review::forced_from() const {
    std::optional<int> number;
    for (const ReviewedMove& move : moves) {
        if (winner && move.played.outcome == (move.side == winner ? Outcome::win : Outcome::loss)) {
            number = number.value_or(move.number);
        } else if (!move.is_after_end) {
            number.reset();
        }
    }
    return number;
}

Review review_game(Engine& engine, protocol::GameRecord record, Rule rule, const ReviewPlan& plan) {
    Review review;
    review.record = std::move(record);
    review.rule = rule;
    Reviewer{engine, review, plan}.run();
    return review;
}

}  // namespace zeno::brain
