// SGF, as red-bean.com/sgf defines it and as gomoku programs write it.

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "protocol/records/formats.hpp"
#include "protocol/records/record_builder.hpp"
#include "protocol/records/sgf_scanner.hpp"
#include "protocol/text/fields.hpp"

namespace zeno::protocol {
namespace {

constexpr std::string_view sgf_letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
constexpr std::size_t deepest_sgf_nesting = 4096;
/// Up to this size `tt` is a pass, and on a larger board a point.
constexpr int largest_side_with_tt_pass = 19;

/// What is said about a game as a whole, and kept as text.
constexpr std::array<std::string_view, 19> sgf_game_tags{"AN", "BR", "BT", "CP", "DT", "EV", "GC",
                                                         "GN", "ON", "OT", "PC", "RE", "RO", "SO",
                                                         "TE", "TM", "US", "WR", "WT"};
/// What concerns only the file or its editor.
constexpr std::array<std::string_view, 9> sgf_file_tags{"AP", "CA", "FF", "FG", "GM",
                                                        "KM", "PM", "ST", "SZ"};
constexpr std::array<std::string_view, 5> sgf_marks{"CR", "LB", "MA", "SQ", "TR"};

Point sgf_point(std::string_view text) {
    if (text.size() != 2 || text.find_first_not_of(sgf_letters) != std::string_view::npos) {
        throw std::invalid_argument("expected a point like hh but found " + excerpt(text));
    }
    return {static_cast<int>(sgf_letters.find(text[0])),
            static_cast<int>(sgf_letters.find(text[1]))};
}

std::string sgf_point_value(Point point) {
    return point == pass_move ? "[]"
                              : std::string{'[', sgf_letters[point.x], sgf_letters[point.y], ']'};
}

std::string sgf_property(std::string_view name, std::string_view value) {
    std::string text;
    for (const char c : printable_lines(value)) {
        text.append(c == ']' || c == '\\' ? 1 : 0, '\\') += c;
    }
    return text.empty() ? text : fmt::format("{}[{}]", name, text);
}

/// Old versions of SGF allow `AddBlack` for `AB`.
std::string sgf_name(std::string_view name) {
    std::string capitals{name};
    std::erase_if(capitals, [](char c) { return c >= 'a'; });
    if (capitals.empty()) {
        throw std::invalid_argument("expected a property in capitals but found " + excerpt(name));
    }
    return capitals;
}

/// Gives one game's values their meaning.
class SgfGame {
public:
    explicit SgfGame(const ReadOptions& options)
        : options_(options), encoding_(options.encoding), builder_(options.size.value_or(Size{})) {}

    [[nodiscard]] RecordBuilder& builder() { return builder_; }

    void close_variation(RecordBuilder::Place fork) {
        builder_.return_to(fork);
        has_forked_ = true;
    }

    /// The values that the others of their node depend on, wherever they stand in it.
    void read_setting(const SgfValue& value) {
        const std::string name = sgf_name(value.name);
        if (name == "CA" && encoding_.empty()) {
            encoding_ = lowered(trimmed(value.text));
            // Files that declare GB2312 use GBK's further characters too.
            encoding_ = encoding_ == "gb2312"          ? "gbk"
                        : encoding_.starts_with("utf") ? ""
                                                       : encoding_;
        } else if (name == "SZ") {
            if (has_moves() || record().is_set_up()) {
                throw std::invalid_argument("SZ comes after a stone");
            }
            std::string size{trimmed(value.text)};
            std::ranges::replace(size, ':', 'x');
            declared_size_ = parse_size(size);
            record().size = options_.size.value_or(*declared_size_);
        }
    }

    void read(const SgfValue& value) {
        const std::string name = sgf_name(value.name);
        const std::string_view word = trimmed(value.text);
        if (name == "B" || name == "W") {
            read_move(name == "B" ? Side::black : Side::white, word);
        } else if (name == "AB" || name == "AW" || name == "AE") {
            read_stones(name, word);
        } else if (name == "PL" && !has_moves()) {
            record().first = lowered(word) == "w" || word == "2" ? Side::white : Side::black;
        } else if (name == "C" || name == "N") {
            builder_.add_comment(text_of(value));
        } else if (name == "PB" || name == "PW") {
            (name == "PB" ? record().black : record().white) = text_of(value);
        } else if (name == "RU" && rule_called(word)) {
            record().rule = rule_called(word);
            record().rule_source = "the file's RU";
        } else if (std::ranges::count(sgf_game_tags, name) > 0) {
            const bool is_draw = name == "RE" && lowered(word).ends_with("draw");
            record().tags[name] = is_draw ? "0" : text_of(value);
        } else if (std::ranges::count(sgf_file_tags, name) == 0) {
            constexpr std::size_t most_listed = 16;
            if (record().skipped.size() < most_listed) {
                record().skipped.insert(std::ranges::count(sgf_marks, name) > 0
                                            ? "labels and marks"
                                            : "SGF's " + name.substr(0, 8));
            }
        }
    }

private:
    GameRecord& record() { return builder_.record(); }
    bool has_moves() { return !record().moves.empty(); }

    /// Escapes are undone after decoding, when a `\` can no longer be half of a character.
    [[nodiscard]] std::string text_of(const SgfValue& value) const {
        const bool is_ascii =
            std::ranges::all_of(value.text, [](char c) { return (c & 0x80) == 0; });
        const std::string decoded = to_utf8(value.text, is_ascii ? "" : encoding_);
        std::string text;
        for (std::size_t i = 0; i < decoded.size(); ++i) {
            // An escaped line break is no part of the text.
            if (decoded[i] != '\\' ||
                (++i < decoded.size() && decoded[i] != '\n' && decoded[i] != '\r')) {
                text += decoded[i];
            } else if (decoded.compare(i, 2, "\r\n") == 0) {
                ++i;
            }
        }
        return text;
    }

    void read_move(Side side, std::string_view word) {
        if (!has_moves()) {
            record().first = side;
        } else if (record().side_of(builder_.place().plies) != side) {
            builder_.add_pass();
        }
        const Size size = declared_size_.value_or(record().size);
        if (word.empty() ||
            (word == "tt" && std::max(size.width, size.height) <= largest_side_with_tt_pass)) {
            builder_.add_pass();
        } else {
            builder_.add_stone(sgf_point(word), word);
        }
    }

    /// A point, or a rectangle like `aa:cc`.
    void read_stones(std::string_view name, std::string_view word) {
        if (word.empty()) {
            return;
        }
        if (has_moves() || has_forked_ || name == "AE") {
            throw std::invalid_argument(fmt::format(
                "{} changes the board within the game; stones can only be set up at its start",
                name));
        }
        const std::size_t colon = word.find(':');
        const Point from = sgf_point(word.substr(0, colon));
        const Point to = colon == std::string_view::npos ? from : sgf_point(word.substr(colon + 1));
        for (int y = std::min(from.y, to.y); y <= std::max(from.y, to.y); ++y) {
            for (int x = std::min(from.x, to.x); x <= std::max(from.x, to.x); ++x) {
                builder_.set_up({x, y}, name == "AB" ? Side::black : Side::white, word);
            }
        }
    }

    const ReadOptions& options_;
    std::string encoding_;
    RecordBuilder builder_;
    std::optional<Size> declared_size_;
    bool has_forked_ = false;
};

/// Follows the brackets. A game with a fault is still scanned to its end, to reach the next.
class SgfReader {
public:
    SgfReader(std::string_view text, const ReadOptions& options)
        : scanner_(text), lines_(text), options_(options) {}

    std::optional<FoundGame> next_game() {
        try {
            return scanner_.find_game() ? std::optional{read_game()} : std::nullopt;
        } catch (const std::invalid_argument& error) {
            throw error_at(lines_.line_at(scanner_.offset()), error.what());
        }
    }

private:
    FoundGame read_game() {
        SgfGame game{options_};
        FoundGame found;
        std::vector<RecordBuilder::Place> forks;
        char last = '(';
        std::size_t nodes = 0;
        do {
            const char mark = scanner_.take_mark();
            if (mark == '(') {
                if (forks.size() == deepest_sgf_nesting) {
                    throw std::invalid_argument(fmt::format(
                        "it is over the limit of {} nested variations", deepest_sgf_nesting));
                }
                forks.push_back(game.builder().place());
            } else if (mark == ')') {
                game.close_variation(forks.back());
                forks.pop_back();
            } else if (last == ')') {
                throw std::invalid_argument(
                    "a node follows a variation without a bracket of its own");
            } else if (++nodes > max_tree_moves) {
                throw std::invalid_argument(
                    fmt::format("it is over the limit of {} nodes in a game", max_tree_moves));
            } else {
                scanner_.take_node(values_);
                found.fault = found.fault.empty() ? read_node(game) : std::move(found.fault);
            }
            last = mark;
        } while (!forks.empty());
        found.record = game.builder().finish();
        return found;
    }

    /// Returns the fault, if there is one.
    std::string read_node(SgfGame& game) {
        // A comment belongs to its node's move, even if it stands before it.
        std::stable_partition(values_.begin(), values_.end(), [](const SgfValue& value) {
            return value.name != "C" && value.name != "N";
        });
        for (const auto read : {&SgfGame::read_setting, &SgfGame::read}) {
            for (const SgfValue& value : values_) {
                try {
                    (game.*read)(value);
                } catch (const std::invalid_argument& error) {
                    return error_at(lines_.line_at(value.offset), error.what()).what();
                }
            }
        }
        return {};
    }

    SgfScanner scanner_;
    LineCounter lines_;
    const ReadOptions& options_;
    std::vector<SgfValue> values_;
};

std::string sgf_root(const GameRecord& record) {
    const auto [width, height] = record.size;
    std::string text = fmt::format("(;FF[4]GM[4]CA[UTF-8]AP[Zeno:{}]SZ[{}{}]", ZENO_VERSION, width,
                                   width == height ? "" : fmt::format(":{}", height));
    text += sgf_property("RU", record.rule ? rule_name(*record.rule) : "");
    text += sgf_property("PB", record.black) + sgf_property("PW", record.white);
    for (const auto& [name, value] : record.tags) {
        text += sgf_property(name, value);
    }
    for (const auto& [name, stones] :
         {std::pair{"AB", &record.black_stones}, {"AW", &record.white_stones}}) {
        text += stones->empty() ? "" : name;
        for (const Point stone : *stones) {
            text += sgf_point_value(stone);
        }
    }
    if (record.is_set_up() || record.first == Side::white) {
        text += record.first == Side::white ? "PL[W]" : "PL[B]";
    }
    return text;
}

}  // namespace

void parse_sgf(std::string_view text, const ReadOptions& options, const GameVisitor& visit) {
    SgfReader reader{text, options};
    while (std::optional<FoundGame> found = reader.next_game()) {
        visit(std::move(*found));
    }
}

std::string sgf_text(const GameRecord& record) {
    constexpr std::size_t moves_a_line = 10;
    std::string text = sgf_root(record);
    std::vector<bool> open_brackets;  // For each: whether another variation follows it.
    walk_tree(record, [&](const TreeNode& node) {
        if (node.is_alternative || node.has_later_sibling) {
            text += "\n(";
            open_brackets.push_back(node.has_later_sibling);
        } else if (node.ply % moves_a_line == 0) {
            text += '\n';
        }
        text += record.side_of(node.ply) == Side::black ? ";B" : ";W";
        text += sgf_point_value(node.move) + sgf_property("C", node.comment);
        for (bool closes = node.is_leaf; closes && !open_brackets.empty();
             open_brackets.pop_back()) {
            text += ')';
            closes = !open_brackets.back();
        }
    });
    return text + ")\n";
}

}  // namespace zeno::protocol
