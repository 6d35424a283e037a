#include "protocol/files/file_kind.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <fstream>

#include "protocol/files/text_file.hpp"
#include "protocol/text/fields.hpp"
#include "protocol/text/notation.hpp"

namespace zeno::protocol {
namespace {

constexpr std::array file_kind_names{
    "a page of Zeno's",       "a book",          "a file of openings",
    "a file of samples",      "a Piskvork game", "an SGF file",
    "a RenLib library",       "a list of moves", "a PGN file",
    "an export of self-play", "a log of matches"};

std::string head_of_file(const std::filesystem::path& path) {
    std::string head(4096, '\0');
    std::ifstream file{path, std::ios::binary};
    file.read(head.data(), std::ssize(head));
    head.resize(static_cast<std::size_t>(file.gcount()));
    return head;
}

bool is_line_of_moves(const TextLine& line) {
    try {
        return !parse_moves_and_passes(line.text).empty();
    } catch (const std::invalid_argument&) {
        return false;
    }
}

/// Zeno writes an opening as `h8i9` and a game as `h8 i9`, which keeps the two kinds apart.
bool is_run_of_moves(const TextLine& line) {
    return line.text.find(' ') == std::string::npos && is_line_of_moves(line);
}

/// Whether there are lines beside comments, and all of them `fit`. The last may be cut short.
template <typename Predicate>
bool has_only_lines(std::string_view head, Predicate fit) {
    std::vector<TextLine> lines = text_lines(head.substr(0, head.rfind('\n')));
    std::erase_if(lines, [](const TextLine& line) { return line.text.starts_with('#'); });
    return !lines.empty() && std::ranges::all_of(lines, fit);
}

bool is_of_kind(std::string_view head, FileKind kind) {
    switch (kind) {
        case FileKind::page:
            return head.find(R"(<meta name="generator" content="Zeno)") != std::string_view::npos;
        case FileKind::book:
            return head.starts_with("ZENOBOOK");
        case FileKind::openings:
            return has_only_lines(head, [](const TextLine& line) {
                const std::size_t offsets = integers_in(line.text).size();
                return offsets > 0 ? offsets % 2 == 0 : is_run_of_moves(line);
            });
        case FileKind::samples:
            return head.starts_with("ZENOSMPL") || head.starts_with("ZENONSMP");
        case FileKind::psq:
            return lowered(head).starts_with("piskvorky ");
        case FileKind::sgf:
            return trimmed(head).starts_with("(;");
        case FileKind::renlib:
            return head.starts_with("\xffRenLib\xff");
        case FileKind::pgn:
            return head.starts_with("[Event \"");
        case FileKind::json_lines:
            return head.starts_with(R"({"version":1,"number":)");
        case FileKind::traffic_log:
            return split_word(head).second.starts_with("game ");
        case FileKind::move_list:
            return text_lines(head).size() == 1 && has_only_lines(head, is_line_of_moves) &&
                   !has_only_lines(head, is_run_of_moves);
    }
    return false;
}

}  // namespace

void require_replaceable(const std::filesystem::path& path, FileKind kind, bool force,
                         const std::vector<std::filesystem::path>& inputs) {
    std::error_code ignored;
    if (path.empty() || is_directory(path, ignored)) {
        refuse_file("write", path, "it is a folder");
    }
    if (is_stream(path)) {
        return;
    }
    if (!is_directory(absolute(link_target(path)).parent_path(), ignored)) {
        refuse_file("write", path, "its folder does not exist");
    }
    require_writable(path);
    if (force || !exists(path, ignored) || is_empty(path, ignored)) {
        return;
    }
    if (std::ranges::any_of(inputs,
                            [&](const auto& input) { return equivalent(path, input, ignored); })) {
        refuse_file("write", path, "it is an input of this run; --force replaces it");
    }
    if (!is_of_kind(head_of_file(path), kind)) {
        refuse_file("write", path,
                    fmt::format("it exists and is not {}; --force replaces it",
                                file_kind_names.at(static_cast<std::size_t>(kind))));
    }
}

}  // namespace zeno::protocol
