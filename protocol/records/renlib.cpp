// RenLib's two binary formats: the library .lib, a tree in preorder, and the single line .pos.

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "protocol/records/formats.hpp"
#include "protocol/records/record_builder.hpp"

namespace zeno::protocol {
namespace {

constexpr std::size_t renlib_header_bytes = 20;
constexpr int renlib_row_stride = 16;
constexpr char renlib_centre = 0x78;
constexpr char comment_title_end = 0x08;
constexpr unsigned char pos_pass = 0xf0;

namespace node_flag {
constexpr unsigned later_sibling = 0x80;
constexpr unsigned leaf = 0x40;
constexpr unsigned old_comment = 0x20;
constexpr unsigned mark = 0x10;
constexpr unsigned comment = 0x08;
constexpr unsigned label = 0x02;
constexpr unsigned extension = 0x01;
}  // namespace node_flag

class LibraryReader {
public:
    LibraryReader(std::string_view nodes, const ReadOptions& options)
        : rest_(nodes),
          encoding_(options.encoding),
          builder_(options.size.value_or(renlib_board)) {}

    /// A file may have a spare byte at its end.
    [[nodiscard]] bool has_node() const { return rest_.size() >= 2; }
    [[nodiscard]] std::size_t bytes_left() const { return rest_.size(); }

    void read_node(bool is_first) {
        const auto [point, flags] = take_pair();
        if ((flags & node_flag::later_sibling) != 0) {
            if (forks_.size() == max_line_plies) {
                throw std::invalid_argument("it is nested too deeply");
            }
            forks_.push_back(builder_.place());
        }
        const bool is_label = (flags & node_flag::label) != 0;
        if (!is_label && point != 0) {
            const Point move{point % renlib_row_stride - 1, point / renlib_row_stride};
            if (!renlib_board.contains(move)) {
                throw std::invalid_argument(fmt::format("{:#x} is no point", point));
            }
            builder_.add_named(move, Rows::bottom);
        } else if (!is_label && !is_first) {  // In the first node, 0 is the root.
            builder_.add_pass();
        }
        read_texts(flags);
        if ((flags & node_flag::leaf) != 0 && !forks_.empty()) {
            builder_.return_to(forks_.back());
            forks_.pop_back();
            awaits_sibling_ = true;
        } else {
            awaits_sibling_ = false;
        }
    }

    GameRecord finish() {
        if (awaits_sibling_ || !forks_.empty()) {
            throw std::invalid_argument("it is cut short: a variation is announced and missing");
        }
        return builder_.finish();
    }

private:
    std::pair<unsigned char, unsigned char> take_pair() {
        if (!has_node()) {
            throw std::invalid_argument("it is cut short within a text");
        }
        const std::pair<unsigned char, unsigned char> pair{rest_[0], rest_[1]};
        rest_.remove_prefix(2);
        return pair;
    }

    /// Texts fill whole pairs of bytes. An old one ends with a byte whose top bit is set.
    std::string take_text(bool is_old) {
        constexpr unsigned char top_bit = 0x80;
        for (std::string text;;) {
            const auto [first, second] = take_pair();
            for (const unsigned char byte : {first, second}) {
                if (is_old ? byte >= top_bit : byte == 0) {
                    return byte > top_bit ? text + static_cast<char>(byte - top_bit) : text;
                }
                text += static_cast<char>(byte);
            }
        }
    }

    void read_texts(unsigned flags) {
        const bool has_board_text =
            (flags & node_flag::extension) != 0 && (take_pair().second & 1) != 0;
        if ((flags & (node_flag::comment | node_flag::old_comment)) != 0) {
            std::string text = to_utf8(take_text((flags & node_flag::comment) == 0), encoding_);
            std::ranges::replace(text, comment_title_end, '\n');
            builder_.add_comment((flags & node_flag::label) == 0 ? text : "");
        }
        if (has_board_text) {
            take_text(false);
        }
        if (has_board_text || (flags & (node_flag::label | node_flag::mark)) != 0) {
            builder_.record().skipped.insert("labels and marks");
        }
    }

    std::string_view rest_;
    std::string encoding_;
    RecordBuilder builder_;
    std::vector<RecordBuilder::Place> forks_;
    bool awaits_sibling_ = false;
};

void append_library_node(std::string& bytes, const TreeNode& node) {
    const Point move = node.move;
    bytes += static_cast<char>(move == pass_move ? 0 : move.y * renlib_row_stride + move.x + 1);
    bytes += static_cast<char>((node.has_later_sibling ? node_flag::later_sibling : 0) |
                               (node.is_leaf ? node_flag::leaf : 0) |
                               (node.comment.empty() ? 0 : node_flag::comment));
    if (!node.comment.empty()) {
        std::string text = printable_lines(node.comment);
        boost::replace_first(text, "\n", std::string(1, comment_title_end));
        boost::replace_all(text, "\n", "\r\n");
        bytes.append(text).append(2 - text.size() % 2, '\0');
    }
}

}  // namespace

GameRecord parse_renlib(std::string_view bytes, const ReadOptions& options) {
    // The oldest libraries have no header, and begin with h8.
    const bool has_header = bytes.starts_with(renlib_magic) && bytes.size() >= renlib_header_bytes;
    if (!has_header && !bytes.starts_with(renlib_centre)) {
        throw std::invalid_argument("it has no RenLib header");
    }
    if (has_header && bytes.substr(renlib_magic.size(), 2) > "\3\4") {
        throw std::invalid_argument("it is of a RenLib version after 3.4");
    }
    LibraryReader reader{bytes.substr(has_header ? renlib_header_bytes : 0), options};
    for (bool is_first = true; reader.has_node(); is_first = false) {
        const std::size_t offset = bytes.size() - reader.bytes_left();
        try {
            reader.read_node(is_first);
        } catch (const std::invalid_argument& error) {
            throw std::invalid_argument(fmt::format("byte {}: {}", offset, error.what()));
        }
    }
    return reader.finish();
}

std::string renlib_bytes(const GameRecord& record) {
    std::string bytes = std::string{renlib_magic} + "\3\4";
    bytes.resize(renlib_header_bytes, '\xff');
    const auto comment = record.tags.find("C");
    append_library_node(
        bytes, {.move = pass_move,
                .comment = comment == record.tags.end() ? std::string_view{} : comment->second,
                .is_leaf = record.moves.empty()});
    walk_tree(record, [&](const TreeNode& node) { append_library_node(bytes, node); });
    return bytes;
}

bool looks_like_pos(std::string_view bytes) {
    // Text of just that length has some letter twice, and a game has no point twice.
    return !bytes.empty() && static_cast<unsigned char>(bytes.front()) == bytes.size() - 1 &&
           std::ranges::all_of(bytes.substr(1), [&](char c) {
               return static_cast<unsigned char>(c) == pos_pass ||
                      bytes.find(c, 1) == bytes.rfind(c);
           });
}

GameRecord parse_pos(std::string_view bytes, const ReadOptions& options) {
    const std::size_t count = static_cast<unsigned char>(bytes.front());
    if (count != bytes.size() - 1) {
        throw std::invalid_argument(
            fmt::format("it announces {} moves, but {} follow", count, bytes.size() - 1));
    }
    RecordBuilder builder{options.size.value_or(renlib_board)};
    for (const unsigned char point : bytes.substr(1)) {
        const std::string name = fmt::format("move {}", builder.place().plies + 1);
        point == pos_pass ? builder.add_pass()
                          : builder.add_stone(renlib_board.point_at(point), name);
    }
    return builder.finish();
}

}  // namespace zeno::protocol
