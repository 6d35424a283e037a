#include "brain/review/review_json.hpp"

#include <nlohmann/json.hpp>

#include "brain/review/review_text.hpp"
#include "protocol/text/board_drawing.hpp"
#include "protocol/text/fields.hpp"
#include "protocol/text/report_text.hpp"

namespace zeno::brain {
namespace {

using Json = nlohmann::ordered_json;

Json reviewed_move_json(const ReviewedMove& move, protocol::Notation notation) {
    const auto if_rated = [&](Json value) { return move.is_after_end ? Json{} : std::move(value); };
    Json line = Json::array();
    for (const Point point : move.best_line) {
        line.push_back(protocol::move_name(point, notation));
    }
    return {{"number", move.number},
            {"side", protocol::lowered(protocol::side_name(move.side))},
            {"move", protocol::move_name(move.played.move, notation)},
            {"rating", if_rated(move.played.rating)},
            {"outcome", if_rated(protocol::outcome_name(move.played.outcome))},
            {"plies", if_rated(move.played.plies)},
            {"better",
             move.has_better() ? Json(protocol::move_name(move.best.move, notation)) : Json{}},
            {"best_rating", if_rated(move.best.rating)},
            {"best_outcome", if_rated(protocol::outcome_name(move.best.outcome))},
            {"best_line", line},
            {"mistake", move.is_mistake()},
            {"missed_win", move.misses_win()},
            {"allowed_win", move.allows_win()},
            {"remark", move_remark(move)}};
}

}  // namespace

std::string review_json(const Review& review, protocol::Rows rows, const std::string& source) {
    Json moves = Json::array();
    for (const ReviewedMove& move : review.moves) {
        moves.push_back(reviewed_move_json(move, {rows, review.record.size}));
    }
    const std::optional<int> forced_from = review.forced_from();
    Json json{
        {"version", 1},
        {"width", review.record.size.width},
        {"height", review.record.size.height},
        {"rule", protocol::rule_name(review.rule())},
        {"rule_source", protocol::rule_reason(review.record)},
        {"opening", review.opening.empty() ? Json{} : Json(review.opening)},
        {"black", review.record.black},
        {"white", review.record.white},
        {"winner",
         review.winner ? Json(protocol::lowered(protocol::side_name(*review.winner))) : Json{}},
        {"ending", review.winner ? Json(review.ending == Ending::foul ? "foul" : "five") : Json{}},
        {"length", review.length},
        {"forced_from", forced_from ? Json(*forced_from) : Json{}},
        {"moves", moves}};
    if (!source.empty()) {
        json["source"] = source;
    }
    return json.dump();
}

std::string players_json(const PlayerSummary& summary) {
    Json players = Json::array();
    for (const auto& [name, totals] : summary.players()) {
        players.push_back({{"name", name},
                           {"games", totals.games},
                           {"moves", totals.moves},
                           {"mistakes", totals.mistakes},
                           {"missed_wins", totals.missed_wins},
                           {"allowed_wins", totals.allowed_wins}});
    }
    return players.dump();
}

}  // namespace zeno::brain
