#include "brain/web/bridge/calls.hpp"
#include "core/game/referee.hpp"

namespace zeno::web {
namespace {

Json opening_json(const GameLine& line) {
    const Opening& opening = *line.opening();
    const Size size = line.record().size;
    Json json;
    json["task"] = line.opening_task();
    json["offers"] = cells_of(opening.offers(), size);
    Json& acts = json["acts"] = Json::array();
    for (int cell = 0; cell < size.area(); ++cell) {
        if (opening.allows(size.point_at(cell))) {
            acts.push_back(cell);
        }
    }
    if (opening.task() == Opening::Task::declare) {
        for (int count = 1; count <= opening.step().declares_up_to; ++count) {
            acts.push_back(std::to_string(count));
        }
    } else if (opening.task() == Opening::Task::swap) {
        acts.push_back("black");
        acts.push_back("white");
        if (opening.step().alternative != 0) {
            acts.push_back("more");
            json["moreOffers"] = opening.rule().steps.at(opening.step().alternative).offers;
        }
    }
    return json;
}

/// The first winning line on the board, which may have been set up.
std::vector<Point> five_of(const Position& position) {
    for (int cell = 0; cell < position.size().area(); ++cell) {
        if (std::vector<Point> five = winning_line(position, position.size().point_at(cell));
            !five.empty()) {
            return five;
        }
    }
    return {};
}

}  // namespace

Json choices() {
    Json json;
    json["version"] = ZENO_VERSION;
    json["topLevel"] = top_level;
    json["minSide"] = Size::min_side;
    json["maxSide"] = Size::max_side;
    for (const Rule rule :
         {Rule::freestyle, Rule::standard, Rule::renju, Rule::caro, Rule::caro_overline}) {
        json["rules"].push_back(protocol::rule_name(rule));
    }
    for (const OpeningRule& rule : opening_rules()) {
        Json& entry = json["openings"].emplace_back();
        entry["name"] = rule.name;
        entry["title"] = rule.title;
        entry["rule"] = protocol::rule_name(rule.rule);
    }
    return json;
}

Json view(const Json& call) {
    GameLine line{call.at("start"), call.at("acts"), rows_at(call)};
    if (call.contains("next")) {
        line.add_new(call["next"]);
    }
    const protocol::GameRecord& record = line.record();
    const Game game = play_out(record).game;
    const Side turn = record.side_of(record.moves.size());
    const Side actor = line.opening() != nullptr ? line.opening()->actor() : turn;
    Json json;
    json["moves"] = cells_of(record.moves, record.size);
    json["numbers"] = line.numbers();
    json["turn"] = side_key(turn);
    json["seat"] = actor == line.openers_colour() ? "first" : "second";
    json["firstSeatsColour"] = side_key(line.openers_colour());
    if (line.opening() != nullptr) {
        json["opening"] = opening_json(line);
    }
    if (record.rule == Rule::renju && !record.is_set_up() && record.first == Side::black) {
        json["openingName"] = opening_name(record.size, record.moves);
    }
    std::vector<Point> fouls;
    std::vector<Point> five;
    if (game.winner()) {
        json["winner"] = side_key(*game.winner());
    }
    if (game.ending() == Ending::five) {
        json["ending"] = "five";
        five = game.moves().empty() ? five_of(game.position())
                                    : winning_line(game.position(), game.moves().back());
    } else if (game.is_over()) {
        json["ending"] = game.winner() ? "foul" : "draw";
        fouls.assign(game.winner() ? 1 : 0, game.winner() ? game.moves().back() : Point{});
    } else {
        fouls = forbidden_points(game.position());
    }
    json["fouls"] = cells_of(fouls, record.size);
    json["five"] = cells_of(five, record.size);
    return json;
}

}  // namespace zeno::web
