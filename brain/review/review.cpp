#include "brain/review/review.hpp"

#include <algorithm>
#include <utility>

#include "core/player/opening_rules.hpp"
#include "core/position/score.hpp"
#include "protocol/text/notation.hpp"
#include "protocol/text/report_text.hpp"

namespace zeno::brain {
namespace {

/// Well above what two short searches of the same position disagree by.
constexpr double least_chance_lost_by_mistake = 0.15;
/// How many times the plan's limits a search gets that checks a mistake.
constexpr int deep_factor = 8;
/// The same if the other move is proved. That proof had the rest of the game to guide it.
constexpr int deepest_factor = 32;
/// In a lost position each move that is offered as the better one fails in turn.
constexpr std::size_t most_checked_moves = 4;

MoveReport rated_as(Point move, Score score) {
    return {move, score.points(), 0, score.outcome(), score.plies()};
}

Score score_of(const Report& report) {
    return report.outcome == Outcome::draw ? Score::draw() : Score::rated(Rating{report.rating});
}

Limits multiplied(Limits limits, int factor) {
    if (limits.time) {
        limits.time = TimeBudget{limits.time->target * factor, limits.time->limit * factor};
    }
    if (limits.positions) {
        limits.positions = std::min(*limits.positions, std::uint64_t{1} << 40) * factor;
    }
    return limits;
}

struct RatedLine {
    MoveReport move;
    std::vector<Point> line;  ///< From the move on.
    int factor = 1;           ///< Of the search after the move.
};

/// A move as the search of the position after it sees it.
RatedLine line_into(Point move, const Report& after, int factor = 1) {
    RatedLine result{rated_as(move, score_of(after).for_parent()), {move}, factor};
    result.line.insert(result.line.end(), after.main_line.begin(), after.main_line.end());
    return result;
}

/// What is known of the position before a move.
struct PositionAnalysis {
    Report report;
    int factor = 1;                  ///< Of its deepest search.
    std::vector<RatedLine> checked;  ///< Moves that were not played, each searched deeply.

    /// Zero for a move that was not checked.
    [[nodiscard]] int factor_of(Point move) const {
        const auto line = std::ranges::find(checked, move,
                                            [](const RatedLine& other) { return other.move.move; });
        return line == checked.end() ? 0 : line->factor;
    }
};

class Reviewer {
public:
    Reviewer(Engine& engine, Review& review, const ReviewPlan& plan)
        : engine_(engine), review_(review), plan_(plan) {}

    void run() {
        replay();
        const std::size_t length = review_.length;
        const std::size_t first = length - std::min(length, plan_.last_moves.value_or(length));
        analyses_.resize(length + 1);
        engine_.clear();
        engine_.set_position(position_at(first));
        engine_.reserve(multiplied(
            plan_.limits, deep_factor * static_cast<int>(length + 1 - first) + deepest_factor));
        for (std::size_t ply = length + 1; ply-- > first && !is_stopped();) {
            if (ply < length || !review_.winner) {
                search(ply);
            }
            if (ply < length) {
                judge(ply);
            }
            if (plan_.on_progress) {
                plan_.on_progress(length + 1 - ply, length + 1 - first);
            }
        }
        review_.moves.erase(review_.moves.begin(),
                            review_.moves.begin() + static_cast<std::ptrdiff_t>(first));
    }

private:
    void replay() {
        const protocol::GameRecord& record = review_.record;
        const auto [game, length] = protocol::play_out(record);
        review_.length = length;
        if (review_.rule() == Rule::renju && !record.is_set_up() && record.first == Side::black) {
            review_.opening = opening_name(record.size, record.moves);
        }
        review_.ending = game.ending();
        review_.winner = game.winner();
        for (std::size_t ply = 0; ply < record.moves.size(); ++ply) {
            ReviewedMove& move = review_.moves.emplace_back();
            move.number = static_cast<int>(ply) + 1;
            move.side = record.side_of(ply);
            move.played.move = move.best.move = record.moves[ply];
            move.is_after_end = ply >= length;
        }
        if (review_.winner && length > 0) {
            const bool is_five = review_.ending == Ending::five;
            review_.moves[length - 1].verdict = is_five ? Verdict::five : Verdict::foul;
            if (is_five) {
                review_.five = winning_line(game.position(), game.moves().back());
            }
        }
    }

    [[nodiscard]] bool is_stopped() const {
        return plan_.limits.stop != nullptr && *plan_.limits.stop;
    }

    [[nodiscard]] Position position_at(std::size_t ply) const {
        return protocol::position_at(review_.record, ply);
    }

    Report think(const Position& position, int factor) {
        engine_.set_position(position);
        Limits limits = multiplied(plan_.limits, factor);
        limits.start = Clock::now();
        return engine_.think(limits);
    }

    void search(std::size_t ply, int factor = 1) {
        analyses_[ply].report = think(position_at(ply), factor);
        analyses_[ply].factor = std::max(analyses_[ply].factor, factor);
    }

    /// Searches on until the move is no mistake, or deep searches on both sides say that it is one.
    void judge(std::size_t ply) {
        for (compare(ply); !is_stopped() && (check_played(ply) || check_better(ply));
             compare(ply)) {
            if (analyses_[ply].report.outcome == Outcome::open) {
                search(ply);
            }
        }
    }

    /// Searches deeper after the move if its verdict needs that, and returns whether it did.
    bool check_played(std::size_t ply) {
        const ReviewedMove& move = review_.moves[ply];
        const PositionAnalysis& after = analyses_[ply + 1];
        // A proof bears on the next position too, which was searched before it was found.
        const bool follows_proof = analyses_[ply].report.outcome != Outcome::open;
        const int factor = follows_proof ? deepest_factor : move.is_mistake() ? deep_factor : 1;
        if (move.verdict != Verdict::play_on || after.report.outcome != Outcome::open ||
            after.factor >= factor) {
            return false;
        }
        search(ply + 1, factor);
        if (ply + 1 < review_.length) {
            judge(ply + 1);
        }
        return true;
    }

    /// The same for the better move.
    bool check_better(std::size_t ply) {
        const ReviewedMove& move = review_.moves[ply];
        const Point better = move.best.move;
        const int factor = move.allows_win() ? deepest_factor : deep_factor;
        PositionAnalysis& before = analyses_[ply];
        if (!move.is_mistake() || move.best.outcome != Outcome::open ||
            before.factor_of(better) >= factor) {
            return false;
        }
        Position position = position_at(ply);
        position.play(better);
        std::erase_if(before.checked,
                      [=](const RatedLine& line) { return line.move.move == better; });
        before.checked.push_back(line_into(better, think(position, factor), factor));
        return true;
    }

    void compare(std::size_t ply) {
        ReviewedMove& move = review_.moves[ply];
        const RatedLine played = played_line(ply);
        const RatedLine best = best_line(analyses_[ply]);
        // A proof's length is only a bound, so one proved move is not called better for it.
        const bool is_same_result =
            played.move.outcome != Outcome::open && played.move.outcome == best.move.outcome;
        const bool is_better = best.move.move != played.move.move && !is_same_result &&
                               best.move.rating > played.move.rating;
        move.played = played.move;
        move.best = is_better ? best.move : played.move;
        move.best_line = is_better ? best.line : played.line;
    }

    [[nodiscard]] RatedLine played_line(std::size_t ply) const {
        const ReviewedMove& move = review_.moves[ply];
        const Point point = move.played.move;
        if (move.verdict != Verdict::play_on) {
            const bool wins = move.verdict == Verdict::five;
            return {rated_as(point, wins ? Score::win_in(1) : Score::loss_in(1)), {point}};
        }
        const Report& before = analyses_[ply].report;
        RatedLine played = line_into(point, analyses_[ply + 1].report);
        if (played.move.outcome != Outcome::open) {
            return played;
        }
        const auto listed = std::ranges::find(before.moves, point, &MoveReport::move);
        if (listed == before.moves.begin()) {
            return {*listed, before.main_line};
        }
        if (listed != before.moves.end() && listed->outcome != Outcome::open) {
            played.move = *listed;
        } else if (before.outcome == Outcome::loss) {
            played.move = rated_as(point, score_of(before));
        }
        return played;
    }

    /// The search's choice, unless that was checked or no check is left: then the best checked
    /// move.
    static RatedLine best_line(const PositionAnalysis& analysis) {
        const Report& report = analysis.report;
        RatedLine best{report.moves.front(), report.main_line};
        if (report.outcome != Outcome::open || analysis.checked.empty()) {
            return best;
        }
        const RatedLine& checked = *std::ranges::max_element(
            analysis.checked, {}, [](const RatedLine& line) { return line.move.rating; });
        const bool is_new =
            analysis.factor_of(best.move.move) == 0 && analysis.checked.size() < most_checked_moves;
        return is_new && best.move.rating > checked.move.rating ? best : checked;
    }

    Engine& engine_;
    Review& review_;
    const ReviewPlan& plan_;
    std::vector<PositionAnalysis> analyses_;  ///< By the number of moves made.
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

Review review_game(Engine& engine, protocol::GameRecord record, const ReviewPlan& plan) {
    Review review;
    review.record = std::move(record);
    Reviewer{engine, review, plan}.run();
    return review;
}

}  // namespace zeno::brain
