#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/position/position.hpp"
#include "core/search/report.hpp"
#include "core/table/entry.hpp"

namespace zeno {

/// What searches have learned of one game's positions, by symmetric key. Unlike the table it keeps
/// whole keys, so it fits a table of any size, and it forgets only when it is full.
class Book {
public:
    static constexpr std::size_t max_records = 2'000'000;

    struct Record {
        std::uint64_t identity = 0;  ///< Of the position's key.
        Entry entry;
        /// If the position was analysed for its own sake: the move chosen, in the table's frame.
        Cell choice = no_cell;
    };

    Book(Size size, Rule rule) : size_(size), rule_(rule) {}

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] Rule rule() const { return rule_; }
    [[nodiscard]] bool fits(const Position& position) const {
        return position.size() == size_ && position.rule() == rule_;
    }
    /// In the order of their keys.
    [[nodiscard]] std::span<const Record> records() const { return records_; }

    /// Of two records of a position, a proof is kept, or else the one with more effort. Past
    /// `capacity`, the positions with the least effort go.
    void add(std::vector<Record> records, std::size_t capacity = max_records);

    /// The move to play without a search: if the position is won, was analysed for its own sake,
    /// or has had more effort than the `positions` that a search would build now.
    [[nodiscard]] std::optional<MoveReport> advice(const Position& position,
                                                   std::uint64_t positions) const;

private:
    [[nodiscard]] const Record* find(std::uint64_t identity) const;
    [[nodiscard]] Cell most_searched_move(const Position& position) const;

    Size size_;
    Rule rule_;
    std::vector<Record> records_;
};

}  // namespace zeno
