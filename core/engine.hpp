#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "core/position/position.hpp"
#include "core/search/limits.hpp"
#include "core/search/report.hpp"
#include "core/search/tuning.hpp"

namespace zeno {

class Book;
class BookSource;
class Weights;
namespace network {
class Evaluator;
}

struct Settings {
    static constexpr int max_threads = 64;

    /// What the engine may use in all. It takes less if so much cannot be had.
    std::uint64_t memory_bytes = std::uint64_t{128} << 20;
    Allocation allocation = Allocation::tapered;
    int threads = 1;  ///< It uses fewer if they would take more than half of the memory.
    Tuning tuning;
    std::shared_ptr<const Weights> weights;  ///< Null for the built-in ones.
    /// Takes the network's place, for training. It must outlive the engine, and serves one thread.
    network::Evaluator* evaluator = nullptr;
};

/// The core's front door: set a position, think within limits, read the report.
///
/// The table lasts from one search to the next until `clear`, or until the size, rule, memory or
/// weights change. An engine serves one caller at a time, and engines share nothing.
class Engine {
public:
    explicit Engine(Settings settings = {});
    Engine(Engine&&) noexcept;
    Engine& operator=(Engine&&) noexcept;
    ~Engine();

    [[nodiscard]] const Settings& settings() const;
    /// Takes effect with the next `set_position`.
    void configure(Settings settings);
    void set_position(const Position& position);
    /// Forgets the table, in constant time.
    void clear();

    /// Sizes the table for several searches that share these limits. Otherwise each search sizes it
    /// by its own, and one that needs far more than those before starts with an empty table.
    void reserve(const Limits& limits);

    /// Builds on the position until a limit is met. With one thread and no clock, the report
    /// depends only on the position and on the searches since `clear`. Lines of five that are on
    /// the board already are ignored. Throws std::logic_error before any `set_position`, as do
    /// `key` and `static_rating`.
    [[nodiscard]] Report think(const Limits& limits);

    // The book must fit the position in these three.

    /// Replaces the table with what the book knows, and leaves room for searches within the limits.
    void restore(const BookSource& book, const Limits& limits = {});
    /// The book's move, if a search within the limits would know no better. Otherwise it gives the
    /// table what the book knows of the position, for that search to go on from.
    [[nodiscard]] std::optional<MoveReport> consult(const BookSource& book, const Limits& limits);
    /// Adds to the book what the table knows from the position on, and the report's choice of
    /// move. It takes up to a third of the engine's memory besides. `Limits::on_progress` may call
    /// this.
    void record(Book& book, const Report& report) const;

    /// Equal for positions that are mirror images, and across builds and platforms.
    [[nodiscard]] std::uint64_t key() const;
    /// The rating without any search, for the side to move.
    [[nodiscard]] int static_rating() const;
    [[nodiscard]] TableReport table() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace zeno
