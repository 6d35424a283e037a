#include "protocol/records/record_builder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "protocol/text/encoding.hpp"

namespace zeno::protocol {
namespace {

std::size_t bit_of_point(Point point) {
    return point.y * Size::max_side + point.x;
}

void sort_variations(MoveLine& line) {
    std::ranges::stable_sort(line.variations, {}, &MoveLine::branch);
    std::ranges::for_each(line.variations, sort_variations);
}

}  // namespace

void RecordBuilder::set_up(Point point, Side side, std::string_view name) {
    occupy(point, name);
    (side == Side::black ? record_.black_stones : record_.white_stones).push_back(point);
}

void RecordBuilder::add_stone(Point point, std::string_view name) {
    occupy(point, name);
    append(point);
}

void RecordBuilder::add_pass() {
    append(pass_move);
}

void RecordBuilder::add_named(Point move, Rows rows) {
    move == pass_move ? add_pass() : add_stone(move, move_name(move, {rows, record_.size}));
}

void RecordBuilder::add_comment(std::string_view text) {
    const std::string clean = clean_text(text);
    if (!clean.empty()) {
        std::string& comment =
            place_.plies == 0 ? record_.tags["C"] : place_.line->comments[place_.moves - 1];
        comment += comment.empty() ? clean : '\n' + clean;
    }
}

void RecordBuilder::return_to(Place place) {
    for (place_ = place; path_.size() > place.plies; path_.pop_back()) {
        if (path_.back() != pass_move) {
            is_occupied_.reset(bit_of_point(path_.back()));
        }
    }
}

GameRecord RecordBuilder::finish() {
    record_.times.resize(record_.moves.size());
    sort_variations(record_);
    for (std::string* name : {&record_.black, &record_.white}) {
        *name = clean_text(*name);
        std::ranges::replace_if(
            *name, [](char c) { return c == '\n' || c == '\t'; }, ' ');
    }
    for (auto& tag : record_.tags) {
        tag.second = clean_text(tag.second);
    }
    std::erase_if(record_.tags, [](const auto& tag) { return tag.second.empty(); });
    return std::move(record_);
}

std::string RecordBuilder::clean_text(std::string_view text) {
    if (!is_utf8(text)) {
        record_.skipped.emplace(undecoded_text);
    }
    return printable_lines(text);
}

void RecordBuilder::occupy(Point point, std::string_view name) {
    if (!record_.size.contains(point)) {
        throw std::invalid_argument(fmt::format("{} is off the {}x{} board", name,
                                                record_.size.width, record_.size.height));
    }
    if (is_occupied_.test(bit_of_point(point))) {
        throw std::invalid_argument(fmt::format("{} is occupied", name));
    }
    is_occupied_.set(bit_of_point(point));
}

void RecordBuilder::append(Point move) {
    if (place_.plies == max_line_plies || ++move_count_ > max_tree_moves) {
        throw std::invalid_argument(
            fmt::format("it is over the limit of {} moves in a line or {} in a tree",
                        max_line_plies, max_tree_moves));
    }
    if (place_.moves < place_.line->moves.size()) {
        place_.line = &place_.line->variations.emplace_back();
        place_.line->branch = std::exchange(place_.moves, 0);
    }
    place_.line->moves.push_back(move);
    path_.push_back(move);
    ++place_.moves;
    ++place_.plies;
}

}  // namespace zeno::protocol
