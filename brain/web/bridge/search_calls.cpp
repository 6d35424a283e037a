#include <algorithm>

#include "brain/commands/bench_searches.hpp"
#include "brain/play/game_text.hpp"
#include "brain/review/review_text.hpp"
#include "brain/web/bridge/calls.hpp"
#include "core/player/best_moves.hpp"
#include "core/position/twins.hpp"
#include "core/solver.hpp"
#include "protocol/text/report_text.hpp"

namespace zeno::web {
namespace {

GameLine line_of(const Json& call) {
    return {call.at("start"), call.at("acts"), rows_at(call)};
}

Limits limits_of(const Json& call) {
    const std::chrono::milliseconds time{call.at("ms").get<int>()};
    Limits limits;
    limits.time = TimeBudget{time, time};
    return limits;
}

/// A search comes in slices, each of which would size the table for itself alone.
void use_whole_table(Engine& engine, const Position& position) {
    engine.set_position(position);
    engine.reserve({});
}

Json rated_json(const MoveReport& move, std::span<const Point> line, Size size) {
    Json json;
    json["cell"] = cell_of(move.move, size);
    json["chance"] = protocol::win_chance(move.rating);
    json["outcome"] = protocol::outcome_name(move.outcome);
    json["plies"] = move.plies;
    json["text"] = brain::move_rating_text(move);
    json["line"] = cells_of(line, size);
    return json;
}

Json work_json(std::uint64_t positions, const Limits& limits, const Engine& engine) {
    Json json;
    json["positions"] = positions;
    json["ms"] = std::chrono::duration<double, std::milli>{Clock::now() - limits.start}.count();
    json["percentFull"] = protocol::percent_full(engine.table());
    return json;
}

}  // namespace

Json decide(const Json& call, Chooser& chooser) {
    const GameLine line = line_of(call);
    const Position position = line.position();
    chooser.set_level(call.at("level").get<int>());
    chooser.set_seed(call.at("seed").get<std::uint64_t>());
    if (line.opening() != nullptr || chooser.style().level == top_level) {
        use_whole_table(chooser.engine(), position);
    }
    const Limits limits = limits_of(call);
    Json json;
    if (const Opening* opening = line.opening()) {
        const Opening next = chooser.open(*opening, limits).opening;
        json["acts"] = acts_between(*opening, next);
        json["text"] = brain::opening_action_text(*opening, next, {rows_at(call), position.size()});
        json["isFinal"] = false;
        return json;
    }
    std::vector<Point> last_moves = line.record().moves;
    std::erase(last_moves, protocol::pass_move);
    const auto recent = std::span{last_moves}.last(std::min<std::size_t>(last_moves.size(), 2));
    const Report report = chooser.choose(position, recent, limits).report;
    const Point move = report.moves.at(0).move;
    json["acts"].push_back(cell_of(move, position.size()));
    json["text"] = "plays " + protocol::move_name(move, {rows_at(call), position.size()});
    json["isFinal"] = Clock::now() < limits.start + limits.time->limit;
    return json;
}

Json analyse(const Json& call, Engine& engine) {
    const Position position = line_of(call).position();
    use_whole_table(engine, position);
    const Limits limits = limits_of(call);
    Budget budget{engine, limits};
    const std::vector<Report> reports = ranked_searches(
        budget, position, {}, call.at("lines").get<int>(), call.at("positions").get<unsigned>(),
        [&](Point move) { return twins_of(position, move); });
    Json json = work_json(budget.positions_built(), limits, engine);
    for (const Report& report : reports) {
        json["moves"].push_back(
            rated_json(report.moves.front(), report.main_line, position.size()));
    }
    json["isCutShort"] = budget.is_spent();
    json["isFinal"] =
        !budget.is_spent() && (budget.positions_built() == 0 ||
                               std::ranges::count(reports, Outcome::open, &Report::outcome) == 0);
    return json;
}

Json solve_problem(const Json& call, const Settings& settings) {
    const Position position = line_of(call).position();
    const Limits limits = limits_of(call);
    const Solution solution =
        solve(position, {text_at(call, "means") == "fours" ? Means::fours : Means::threats},
              settings, {limits.start + limits.time->limit});
    Json json;
    json["verdict"] = solution.verdict == Solution::Verdict::win    ? "win"
                      : solution.verdict == Solution::Verdict::none ? "none"
                                                                    : "open";
    json["line"] = cells_of(solution.line, position.size());
    return json;
}

Json review(const Json& call, Engine& engine, const Progress& on_progress) {
    brain::ReviewPlan plan;
    plan.limits.positions = call.at("positions").get<unsigned>();
    plan.limits.hurry_only_move = false;
    plan.on_progress = [&](std::size_t done, std::size_t total) {
        on_progress(static_cast<int>(done), static_cast<int>(total));
    };
    const brain::Review result = brain::review_game(engine, line_of(call).record(), plan);
    Json json;
    json["conclusion"] = brain::review_conclusion(result);
    json["moves"] = Json::array();
    for (const brain::ReviewedMove& move : result.moves) {
        if (move.is_after_end) {
            break;
        }
        Json& entry = json["moves"].emplace_back();
        entry["number"] = move.number;
        entry["side"] = side_key(move.side);
        entry["played"] = rated_json(move.played, {}, result.record.size);
        if (move.has_better()) {
            entry["better"] = rated_json(move.best, move.best_line, result.record.size);
        }
        entry["isMistake"] = move.is_mistake();
        entry["remark"] = brain::move_remark(move);
    }
    return json;
}

Json bench(const Json& call) {
    Engine engine;
    const brain::BenchTotals totals =
        brain::run_bench_searches(engine, call.at("positions").get<unsigned>());
    Json json;
    json["signature"] = totals.signature;
    json["positions"] = totals.sum.positions;
    json["ms"] = std::chrono::duration<double, std::milli>{totals.sum.elapsed}.count();
    return json;
}

}  // namespace zeno::web
