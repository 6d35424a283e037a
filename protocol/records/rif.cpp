// The XML of renju.net's database: tables of rules, players, tournaments and games, joined by `id`.

#include <fmt/format.h>

#include <algorithm>
#include <pugixml.hpp>
#include <unordered_map>

#include "protocol/records/formats.hpp"
#include "protocol/records/record_builder.hpp"
#include "protocol/text/fields.hpp"

namespace zeno::protocol {
namespace {

constexpr std::ptrdiff_t most_xml_marks = 8'000'000;

class RifTables : public pugi::xml_tree_walker {
public:
    bool for_each(pugi::xml_node& node) override {
        const std::string_view table = node.name();
        if (table == "game") {
            games_.push_back(node);
        } else if (table == "rule" || table == "player" || table == "tournament") {
            names_[key(table, node.attribute("id"))] = trimmed(fmt::format(
                "{} {}", node.attribute("name").value(), node.attribute("surname").value()));
        }
        return games_.size() <= max_games_in_file;
    }

    [[nodiscard]] const std::vector<pugi::xml_node>& games() const { return games_; }
    [[nodiscard]] std::string name(std::string_view table, pugi::xml_attribute id) const {
        const auto found = names_.find(key(table, id));
        return found == names_.end() ? "" : found->second;
    }

private:
    static std::string key(std::string_view table, pugi::xml_attribute id) {
        return std::string{table} + id.value();
    }

    std::vector<pugi::xml_node> games_;
    std::unordered_map<std::string, std::string> names_;
};

/// The site has renju under many opening rules, and gomoku only with exactly five.
void take_rif_rule(pugi::xml_node game, const RifTables& tables, GameRecord& record) {
    const std::string name = tables.name("rule", game.attribute("rule"));
    const int number = game.attribute("rule").as_int();
    if (!name.empty()) {
        const bool is_gomoku = lowered(name).find("gomoku") != std::string::npos;
        record.rule = rule_called(name).value_or(is_gomoku ? Rule::standard : Rule::renju);
        record.rule_source = "the database's rule " + printable(name);
    } else if (number == 1 || number == 5 || number == 24 || number == 25) {
        // RIF, Yamaguchi, Soosyrv-8 and Taraguchi-10.
        record.rule = Rule::renju;
        record.rule_source = fmt::format("renju.net's rule {}", number);
    }
}

GameRecord rif_game(pugi::xml_node game, const RifTables& tables, const ReadOptions& options) {
    RecordBuilder builder{options.size.value_or(Size{})};
    GameRecord& record = builder.record();
    const auto has_elements = [](pugi::xml_node node) {
        return !node.find_child([](auto child) { return child.type() == pugi::node_element; })
                    .empty();
    };
    const pugi::xml_node moves = game.child("move");
    if (moves.empty() || has_elements(moves) || !moves.next_sibling("move").empty()) {
        throw std::invalid_argument("expected a <game> with one <move> like h8 h9 h7");
    }
    for (const pugi::xml_node text : moves.children()) {
        for (const Point move : parse_pasted_moves(text.value(), {Rows::bottom, record.size})) {
            builder.add_named(move, Rows::bottom);
        }
    }
    take_rif_rule(game, tables, record);
    record.black = tables.name("player", game.attribute("black"));
    record.white = tables.name("player", game.attribute("white"));

    std::string info = game.child_value("info");
    for (const char* name : {"alt", "swap"}) {  // Their meaning depends on the opening rule.
        if (const std::string_view value = game.attribute(name).value(); !value.empty()) {
            info += fmt::format("\n{}: {}", name, value);
        }
    }
    const std::string_view score = game.attribute("bresult").value();
    record.tags = {{"EV", tables.name("tournament", game.attribute("tournament"))},
                   {"RO", game.attribute("round").value()},
                   {"RE", score == "1"     ? "B+"
                          : score == "0"   ? "W+"
                          : score == "0.5" ? "0"
                                           : ""},
                   {"GC", info}};
    return builder.finish();
}

}  // namespace

void parse_rif(std::string_view utf8, const ReadOptions& options, const GameVisitor& visit) {
    // Each tag and attribute costs memory, however short it is.
    if (std::ranges::count_if(utf8, [](char c) { return c == '<' || c == '='; }) > most_xml_marks) {
        throw std::invalid_argument(
            fmt::format("it is over the limit of {} tags and attributes", most_xml_marks));
    }
    LineCounter lines{utf8};
    pugi::xml_document document;
    const pugi::xml_parse_result result =
        document.load_buffer(utf8.data(), utf8.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!result) {
        throw error_at(lines.line_at(result.offset),
                       fmt::format("bad XML: {}", result.description()));
    }
    RifTables tables;
    document.traverse(tables);
    for (const pugi::xml_node game : tables.games()) {
        visit(game_or_fault([&] {
            return at_line(lines.line_at(game.offset_debug()),
                           [&] { return rif_game(game, tables, options); });
        }));
    }
}

}  // namespace zeno::protocol
