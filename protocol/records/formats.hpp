#pragma once

#include <span>
#include <stdexcept>

#include "protocol/files/text_file.hpp"
#include "protocol/records/game_reader.hpp"

// The reader and writer of each format, for game_reader.cpp and game_writer.cpp to choose from.
// A reader throws std::invalid_argument with the line and the cause.
namespace zeno::protocol {

constexpr std::string_view renlib_magic = "\xffRenLib\xff";
constexpr Size renlib_board{15, 15};

using TextLines = std::span<const TextLine>;

[[nodiscard]] bool is_psq_header(std::string_view line);
[[nodiscard]] GameRecord parse_psq(TextLines lines, const ReadOptions& options);
[[nodiscard]] bool looks_like_rec(TextLines lines);
/// `stem` is the file's name without its extension.
[[nodiscard]] GameRecord parse_rec(TextLines lines, std::string_view stem,
                                   const ReadOptions& options);
[[nodiscard]] GameRecord parse_sav(TextLines lines, const ReadOptions& options);

[[nodiscard]] GameRecord parse_move_list(TextLines lines, const ReadOptions& options);
/// Whether it has a letter before a digit, as in `h8`.
[[nodiscard]] bool has_move_name(std::string_view text);
/// Whether each line is a game, and not a part of one. Throws if that cannot be told.
[[nodiscard]] bool has_a_game_a_line(TextLines lines, const ReadOptions& options);

[[nodiscard]] GameRecord parse_renlib(std::string_view bytes, const ReadOptions& options);
[[nodiscard]] std::string renlib_bytes(const GameRecord& record);
[[nodiscard]] bool looks_like_pos(std::string_view bytes);
[[nodiscard]] GameRecord parse_pos(std::string_view bytes, const ReadOptions& options);

/// `text` is ASCII, but for the values. Those are in `options.encoding`, or else as `CA` says.
void parse_sgf(std::string_view text, const ReadOptions& options, const GameVisitor& visit);
[[nodiscard]] std::string sgf_text(const GameRecord& record);
void parse_playok(std::string_view utf8, const ReadOptions& options, const GameVisitor& visit);
/// Whether this first line of a list is PlayOK's, pasted without its tags.
[[nodiscard]] bool has_playok_swap(const TextLine& line);
[[nodiscard]] GameRecord parse_playok_game(TextLines lines, std::optional<Size> size, Rows rows);
void parse_rif(std::string_view utf8, const ReadOptions& options, const GameVisitor& visit);

/// The rule that a file means by a number, or by a name like `Renju`, `Standard1` or `Soosyrv-8`.
[[nodiscard]] std::optional<Rule> rule_called(std::string_view name);

/// Runs `read`, and adds the line to its refusal.
template <typename Reader>
auto at_line(const TextLine& line, Reader read) {
    try {
        return read();
    } catch (const std::invalid_argument& error) {
        throw error_at(line, error.what());
    }
}

/// What `read` returns, or its refusal as the game's fault.
template <typename Reader>
[[nodiscard]] FoundGame game_or_fault(Reader read) {
    FoundGame found;
    try {
        found.record = read();
    } catch (const std::invalid_argument& error) {
        found.fault = error.what();
    }
    return found;
}

/// Finds the lines of places in a text, which must be asked for in order.
class LineCounter {
public:
    explicit LineCounter(std::string_view text) : text_(text) {}
    [[nodiscard]] TextLine line_at(std::size_t offset) {
        for (; offset_ < std::min(offset, text_.size()); ++offset_) {
            const bool is_lone_cr = text_[offset_] == '\r' && text_.substr(offset_ + 1, 1) != "\n";
            number_ += text_[offset_] == '\n' || is_lone_cr ? 1 : 0;
        }
        return {number_, {}};
    }

private:
    std::string_view text_;
    std::size_t offset_ = 0;
    int number_ = 1;
};

}  // namespace zeno::protocol
