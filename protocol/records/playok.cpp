// PlayOK's text, and the PGN of c-gomoku-cli, which has the same tags and no moves.

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "protocol/records/formats.hpp"
#include "protocol/records/record_builder.hpp"
#include "protocol/text/fields.hpp"

namespace zeno::protocol {
namespace {

constexpr std::size_t most_playok_lines = 4096;

/// The two seats take turns word by word, also where the word is no stone.
struct SeatedStone {
    Point point;
    bool is_first_seats = true;
    const TextLine* line = nullptr;
};

class PlayOkGame {
public:
    PlayOkGame(TextLines lines, std::optional<Size> size, Rows rows) : notation_{rows, {}} {
        for (; !lines.empty() && lines.front().text.starts_with('['); lines = lines.subspan(1)) {
            at_line(lines.front(), [&] { read_tag(lines.front().text); });
        }
        notation_.size = size.value_or(notation_.size);
        for (const TextLine& line : lines) {
            const std::string lower = lowered(line.text);
            for (std::string_view rest = lower; !rest.empty(); rest = split_word(rest).second) {
                at_line(line, [&] { read_word(split_word(rest).first, line); });
            }
        }
    }

    GameRecord record() {
        RecordBuilder builder{notation_.size};
        GameRecord& record = builder.record();
        if (is_renju_) {
            keep_one_fifth_stone();
            record.rule = Rule::renju;
            record.rule_source = "the form of PlayOK's opening";
        }
        for (const SeatedStone& stone : stones_) {
            at_line(*stone.line, [&] { builder.add_named(stone.point, notation_.rows); });
        }
        const bool is_swapped =
            !stones_.empty() && stones_.back().is_first_seats != (stones_.size() % 2 == 1);
        record.black = tags_[is_swapped ? "White" : "Black"];
        record.white = tags_[is_swapped ? "Black" : "White"];
        // c-gomoku-cli counts plies, and gives White's score first as chess does.
        const bool white_is_first = is_swapped || (tags_.contains("PlyCount") && stones_.empty());
        const std::string& result = tags_["Result"];
        if (result == "1-0" || result == "0-1") {
            record.tags["RE"] = (result == "1-0") == white_is_first ? "W+" : "B+";
        } else if (result == "1/2-1/2") {
            record.tags["RE"] = "0";
        }
        for (const auto& [tag, property] : {std::pair{"Event", "EV"},
                                            {"Site", "PC"},
                                            {"Date", "DT"},
                                            {"Round", "RO"},
                                            {"Termination", "TE"}}) {
            if (const std::string& value = tags_[tag]; value != "?" && value != "-") {
                record.tags[property] = value;
            }
        }
        if (tags_.contains("PlyCount")) {
            record.tags["GC"] = "PlyCount: " + tags_["PlyCount"];
        }
        return builder.finish();
    }

private:
    void read_tag(std::string_view text) {
        const auto [name, value] = split_word(text.substr(1));
        if (value.size() < 3 || !value.starts_with('"') || !value.ends_with("\"]")) {
            throw std::invalid_argument("expected a tag like [Black \"name\"] but found " +
                                        excerpt(text));
        }
        const std::string& kept = tags_[std::string{name}] =
            trimmed(value.substr(1, value.size() - 3));
        if (name == "GameType" && kept.find(',') != std::string::npos) {
            notation_.size = parse_size(trimmed(split_at_commas(kept)[1]));
        }
    }

    void read_word(std::string_view word, const TextLine& line) {
        if (has_ended_) {
            throw std::invalid_argument(excerpt(word) + " comes after the result");
        }
        has_ended_ = word == "1-0" || word == "0-1" || word == "1/2-1/2" || word == "*";
        const std::size_t dot = word.find('.');
        if (!has_ended_ && dot != std::string_view::npos && is_digit(word.front())) {
            if (turns_ % 2 != 0 || whole_number(word.substr(0, dot)) != turns_ / 2 + 1) {
                throw std::invalid_argument(
                    fmt::format("the move number {} does not fit the {} turns before it",
                                excerpt(word), turns_));
            }
            word.remove_prefix(dot + 1);
        }
        if (has_ended_ || word.empty()) {
            return;
        }
        is_renju_ = is_renju_ || (word == "--" && turns_ == 1);
        if (word != "--" && word != "black" && word != "white") {
            const std::vector<Point> points = parse_moves_and_passes(word, notation_);
            if (points.size() != 1 || stones_.size() > max_line_plies) {
                throw std::invalid_argument("expected one more move but found " + excerpt(word));
            }
            stones_.push_back({points.front(), turns_ % 2 == 0, &line});
        }
        ++turns_;
    }

    /// One seat offers two fifth stones, and the other repeats the one that it keeps.
    void keep_one_fifth_stone() {
        constexpr std::size_t fifth = 4;
        if (stones_.size() < fifth + 2 ||
            stones_[fifth].is_first_seats != stones_[fifth + 1].is_first_seats) {
            return;
        }
        if (stones_.size() == fifth + 2) {
            stones_.resize(fifth);
            return;
        }
        const SeatedStone kept = stones_[fifth + 2];
        if (kept.point != stones_[fifth].point && kept.point != stones_[fifth + 1].point) {
            throw error_at(*kept.line, move_name(kept.point, notation_) +
                                           " is not one of the two fifth stones that were offered");
        }
        stones_[fifth].point = kept.point;
        stones_.erase(stones_.begin() + fifth + 1, stones_.begin() + fifth + 3);
    }

    std::map<std::string, std::string> tags_;
    Notation notation_;
    std::vector<SeatedStone> stones_;
    int turns_ = 0;
    bool is_renju_ = false;
    bool has_ended_ = false;
};

}  // namespace

bool has_playok_swap(const TextLine& line) {
    const std::string text = lowered(line.text);
    return text.starts_with("1.") &&
           std::ranges::any_of(std::array{" -- ", " black ", " white "}, [&](const char* word) {
               return text.find(word) != std::string::npos &&
                      text.find(std::string{word} + "wins") == std::string::npos;
           });
}

GameRecord parse_playok_game(TextLines lines, std::optional<Size> size, Rows rows) {
    return PlayOkGame{lines, size, rows}.record();
}

void parse_playok(std::string_view utf8, const ReadOptions& options, const GameVisitor& visit) {
    LineScanner scanner{utf8};
    std::vector<TextLine> lines;
    const auto end_game = [&] {
        // Text above the first tag is a title, unless it holds moves.
        const bool is_title = std::ranges::none_of(lines, [](const TextLine& line) {
            return line.text.starts_with('[') || line.text.starts_with("1.");
        });
        if (!is_title) {
            visit(game_or_fault(
                [&] { return parse_playok_game(lines, options.size, Rows::bottom); }));
        }
        lines.clear();
    };
    while (std::optional<TextLine> line = scanner.next()) {
        if (line->text.starts_with('[') && !lines.empty() &&
            (!lines.back().text.starts_with('[') ||
             split_word(line->text).first == split_word(lines.front().text).first)) {
            end_game();
        }
        if (lines.size() == most_playok_lines) {
            throw error_at(*line,
                           fmt::format("a game is over the limit of {} lines", lines.size()));
        }
        lines.push_back(std::move(*line));
    }
    end_game();
}

}  // namespace zeno::protocol
