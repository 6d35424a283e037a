#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "core/position/position.hpp"
#include "core/search/report.hpp"
#include "core/table/entry.hpp"

namespace zeno {

/// What searches have learned of one game's positions, by symmetric key. Unlike the table a book
/// keeps whole keys, so it fits a table of any size, and it forgets only when it is full.
///
/// This is a book to read, in memory (`Book`) or in a file (`StoredBook`).
class BookSource {
public:
    static constexpr std::size_t max_records = 2'000'000;

    struct Record {
        std::uint64_t identity = 0;  ///< Of the position's key.
        Entry entry;
        /// If the position was analysed for its own sake: the move chosen, in the table's frame.
        Cell choice = no_cell;
    };
    using Visitor = std::function<void(const Record&)>;

    virtual ~BookSource() = default;

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] Rule rule() const { return rule_; }
    [[nodiscard]] bool fits(const Position& position) const {
        return position.size() == size_ && position.rule() == rule_;
    }

    [[nodiscard]] virtual std::size_t count() const = 0;
    [[nodiscard]] virtual std::optional<Record> find(std::uint64_t identity) const = 0;
    /// In the order of their keys.
    virtual void for_each(const Visitor& visit) const = 0;

    /// The moves that lead to known positions, best first, with symmetric ones once.
    [[nodiscard]] std::vector<MoveReport> moves(const Position& position) const;
    /// The move to play without a search: if it is proved to win or is a proved draw's best, or if
    /// it rests on at least the `positions` that a search would build now.
    [[nodiscard]] std::optional<MoveReport> advice(const Position& position,
                                                   std::uint64_t positions) const;

protected:
    BookSource(Size size, Rule rule) : size_(size), rule_(rule) {}
    BookSource(const BookSource&) = default;
    BookSource& operator=(const BookSource&) = default;

private:
    Size size_;
    Rule rule_;
};

class Book final : public BookSource {
public:
    Book(Size size, Rule rule) : BookSource(size, rule) {}

    /// In the order of their keys.
    [[nodiscard]] std::span<const Record> records() const { return records_; }
    [[nodiscard]] std::size_t count() const override { return records_.size(); }
    [[nodiscard]] std::optional<Record> find(std::uint64_t identity) const override;
    void for_each(const Visitor& visit) const override;

    /// Adds records as `MergedBook` does.
    void add(std::vector<Record> records, std::size_t capacity = max_records);
    /// Carries what is known of the position to all those that lead to it. `older` is the book
    /// that this one is to be merged into; revised records of that book are added to this one.
    void revise_above(const Position& position, const BookSource& older);

private:
    std::vector<Record> records_;
};

/// Two books of one game, seen as one. Of two records of a position it keeps a proof, the shorter
/// if both are, and else the one with more effort. Both books must outlive it.
class MergedBook final : public BookSource {
public:
    /// Past `capacity`, `count` and `for_each` leave out the positions with the least effort.
    MergedBook(const BookSource& older, std::span<const Record> newer,
               std::size_t capacity = max_records);

    [[nodiscard]] std::size_t count() const override;
    [[nodiscard]] std::optional<Record> find(std::uint64_t identity) const override;
    void for_each(const Visitor& visit) const override;

private:
    void for_all(const Visitor& visit) const;

    const BookSource& older_;
    std::span<const Record> newer_;  ///< In the order of their keys, each once.
    std::size_t capacity_;
};

}  // namespace zeno
