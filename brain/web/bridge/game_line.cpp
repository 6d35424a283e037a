#include "brain/web/bridge/game_line.hpp"

#include <stdexcept>

#include "brain/play/game_text.hpp"
#include "core/game/referee.hpp"

namespace zeno::web {
namespace {

Point point_of(const Json& cell, Size size) {
    const int index = cell.get<int>();
    return index == -1 ? protocol::pass_move : size.point_at(index);
}

protocol::GameRecord start_record(const Json& start) {
    protocol::GameRecord record;
    record.size = {start.at("width").get<int>(), start.at("height").get<int>()};
    record.rule = protocol::parse_rule(text_at(start, "rule"));
    // This refuses a bad size before a cell is divided by it.
    static_cast<void>(Position{record.size, *record.rule});
    for (const Json& cell : start.at("black")) {
        record.black_stones.push_back(point_of(cell, record.size));
    }
    for (const Json& cell : start.at("white")) {
        record.white_stones.push_back(point_of(cell, record.size));
    }
    record.first = text_at(start, "first") == "white" ? Side::white : Side::black;
    return record;
}

void apply_act(Opening& opening, const Json& act) {
    if (act.is_number()) {
        opening.place(point_of(act, opening.position().size()));
    } else if (act == "black" || act == "white") {
        opening.take_colour(act == "black" ? Side::black : Side::white);
    } else if (act == "more") {
        opening.take_alternative();
    } else {
        opening.declare(std::stoi(act.get<std::string>()));
    }
}

Json act_towards(const Opening& now, const Opening& later) {
    const Size size = now.position().size();
    switch (now.task()) {
        case Opening::Task::declare:
            return std::to_string(later.count());
        case Opening::Task::offer:
            return cell_of(later.offers().at(now.offers().size()), size);
        case Opening::Task::swap:
            if (now.step().alternative != 0 && later.step_index() >= now.step().alternative) {
                return "more";
            }
            return side_key(now.openers_colour() == later.openers_colour() ? now.actor()
                                                                           : opponent(now.actor()));
        default:
            return cell_of(later.stones().at(now.stones().size()), size);
    }
}

}  // namespace

const std::string& text_at(const Json& object, const char* key) {
    return object.at(key).get_ref<const std::string&>();
}

protocol::Rows rows_at(const Json& call) {
    return protocol::parse_rows(text_at(call, "rows"));
}

const char* side_key(Side side) {
    return side == Side::black ? "black" : "white";
}

int cell_of(Point point, Size size) {
    return point == protocol::pass_move ? -1 : size.index_of(point);
}

Json cells_of(std::span<const Point> points, Size size) {
    Json cells = Json::array();
    for (const Point point : points) {
        cells.push_back(cell_of(point, size));
    }
    return cells;
}

GameLine::GameLine(const Json& start, const Json& acts, protocol::Rows rows)
    : record_(start_record(start)),
      history_(record_.size, *record_.rule, find_opening_rule(text_at(start, "opening")), rows) {
    if (opening() != nullptr && record_.is_set_up()) {
        throw std::invalid_argument("an opening rule needs an empty board");
    }
    for (const Json& act : acts) {
        add(act);
    }
    require_free_points(record_, rows);
}

void GameLine::add(const Json& act) {
    const std::size_t before = record_.moves.size();
    if (opening() == nullptr) {
        record_.add(point_of(act, record_.size));
    } else {
        Opening next = *opening();
        apply_act(next, act);
        history_.advance(next);
        openers_colour_ = next.openers_colour();
        if (next.stones().size() > before) {
            record_.add(next.stones().back());
        }
    }
    numbers_.push_back(record_.moves.size() > before ? static_cast<int>(before) + 1 : 0);
}

void GameLine::add_new(const Json& act) {
    const Game game = play_out(record_).game;
    if (game.is_over()) {
        throw std::invalid_argument("the game is over");
    }
    if (opening() == nullptr && act != -1) {
        const Point point = point_of(act, record_.size);
        if (!game.position().is_free(point)) {
            throw std::invalid_argument(history_.name(point) + " is occupied");
        }
        if (judge_move(game.position(), point) == Verdict::foul) {
            throw std::invalid_argument(history_.name(point) + " is forbidden to Black");
        }
    }
    add(act);
}

std::string GameLine::opening_task() const {
    return brain::task_text(history_);
}

Json start_json(const protocol::GameRecord& record) {
    Json start;
    start["width"] = record.size.width;
    start["height"] = record.size.height;
    start["rule"] = protocol::rule_name(record.rule.value_or(Rule::freestyle));
    start["opening"] = "";
    start["black"] = cells_of(record.black_stones, record.size);
    start["white"] = cells_of(record.white_stones, record.size);
    start["first"] = side_key(record.first);
    return start;
}

Json acts_between(Opening now, const Opening& later) {
    Json acts = Json::array();
    while (now != later && !now.is_done()) {
        acts.push_back(act_towards(now, later));
        apply_act(now, acts.back());
    }
    return acts;
}

}  // namespace zeno::web
