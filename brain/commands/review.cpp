#include <fmt/format.h>

#include <iostream>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "brain/commands/command.hpp"
#include "brain/commands/position_options.hpp"
#include "brain/review/review_page.hpp"
#include "brain/review/review_text.hpp"
#include "protocol/files/file_kind.hpp"
#include "protocol/support/progress_bar.hpp"
#include "protocol/support/terminal.hpp"
#include "protocol/text/board_drawing.hpp"
#include "protocol/text/fields.hpp"
#include "protocol/text/notation.hpp"
#include "protocol/text/report_text.hpp"

namespace zeno::brain {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::chrono::milliseconds default_review_time{250};

void declare_review(Options& options) {
    declare_record_options(options);
    options.with_operands(1)
        .value("time-ms", "T", "think for T milliseconds a move; 250 if no limit is given")
        .value("nodes", "N", "build N positions a move")
        .value("last", "N", "review only the last N moves")
        .flag("json", "print JSON")
        .value("html", "OUT", "also write a page to step through the game")
        .flag("force", "replace a file of another kind");
}

Json reviewed_move_json(const ReviewedMove& move) {
    const auto if_rated = [&](Json value) { return move.is_after_end ? Json{} : std::move(value); };
    Json line = Json::array();
    for (const Point point : move.best_line) {
        line.push_back(protocol::move_name(point));
    }
    return {{"number", move.number},
            {"side", protocol::lowered(protocol::side_name(move.side))},
            {"move", protocol::move_name(move.played.move)},
            {"rating", if_rated(move.played.rating)},
            {"outcome", if_rated(protocol::outcome_name(move.played.outcome))},
            {"plies", if_rated(move.played.plies)},
            {"better", move.has_better() ? Json(protocol::move_name(move.best.move)) : Json{}},
            {"best_rating", if_rated(move.best.rating)},
            {"best_outcome", if_rated(protocol::outcome_name(move.best.outcome))},
            {"best_line", line},
            {"mistake", move.is_mistake()},
            {"missed_win", move.misses_win()},
            {"allowed_win", move.allows_win()},
            {"remark", move_remark(move)}};
}

Json review_json(const Review& review) {
    Json moves = Json::array();
    for (const ReviewedMove& move : review.moves) {
        moves.push_back(reviewed_move_json(move));
    }
    const std::optional<int> forced_from = review.forced_from();
    return {{"version", 1},
            {"width", review.record.size.width},
            {"height", review.record.size.height},
            {"rule", protocol::rule_name(review.rule)},
            {"black", review.record.black},
            {"white", review.record.white},
            {"winner",
             review.winner ? Json(protocol::lowered(protocol::side_name(*review.winner))) : Json{}},
            {"ending", review.winner ? Json(review.five.empty() ? "foul" : "five") : Json{}},
            {"length", review.length},
            {"forced_from", forced_from ? Json(*forced_from) : Json{}},
            {"moves", moves}};
}

Review review_with_progress(const Options& options, protocol::GameRecord record) {
    ReviewPlan plan;
    plan.limits = analysis_limits(options, default_review_time);
    plan.last_moves = options.integer_if_given("last", 1, max_cells);
    std::optional<protocol::ProgressBar> bar;
    if (protocol::error_terminal_columns() > 0) {
        plan.on_progress = [&](std::size_t done, std::size_t total) {
            (bar ? *bar : bar.emplace("positions", total)).update(done);
        };
    }
    const Rule rule = record.rule.value_or(Rule::freestyle);
    Engine engine{engine_settings(options)};
    return review_game(engine, std::move(record), rule, plan);
}

void review_file(const Options& options) {
    if (options.operands().empty()) {
        throw std::invalid_argument("review needs a game's file: .psq, .rec or a list of moves");
    }
    const std::filesystem::path file = protocol::path_from_utf8(options.operands().front());
    protocol::GameRecord record = protocol::read_game(file, read_options(options));
    if (record.moves.empty()) {
        throw std::invalid_argument(protocol::path_text(file) + ": it has no moves");
    }
    const std::optional<std::string> page = options.text_if_given("html");
    if (page) {
        protocol::require_replaceable(protocol::path_from_utf8(*page), protocol::FileKind::page,
                                      options.given("force"), {file});
    }

    const Review review = review_with_progress(options, std::move(record));
    std::cout << (options.given("json") ? review_json(review).dump() + '\n' : review_text(review));
    if (page) {
        protocol::write_file_atomically(protocol::path_from_utf8(*page), review_page(review));
    }
}

}  // namespace

Command review_command() {
    return {"review", "Find the mistakes in a recorded game", declare_review, review_file, "FILE"};
}

}  // namespace zeno::brain
