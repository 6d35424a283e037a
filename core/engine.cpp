#include "core/engine.hpp"

#include <algorithm>
#include <optional>
#include <stdexcept>
#include <utility>

#include "core/book/harvest.hpp"
#include "core/search/search.hpp"

namespace zeno {
namespace {

/// What the engine needs beside the table: weights and line tables, and a builder for each thread.
constexpr std::uint64_t fixed_bytes = std::uint64_t{7} << 19;
constexpr std::uint64_t bytes_per_thread = std::uint64_t{3} << 19;
/// So that one analysis leaves room in a book for others.
constexpr std::size_t records_per_analysis = Book::max_records / 8;

int thread_count(const Settings& settings) {
    return std::clamp(settings.threads, 1,
                      settings.evaluator == nullptr ? Settings::max_threads : 1);
}

std::uint64_t table_bytes(const Settings& settings) {
    const std::uint64_t other = fixed_bytes + bytes_per_thread * thread_count(settings);
    return settings.memory_bytes - std::min(other, settings.memory_bytes / 4 * 3);
}

}  // namespace

struct Engine::State {
    [[nodiscard]] const Position& require_position() const {
        if (!position) {
            throw std::logic_error("the engine has no position yet");
        }
        return *position;
    }

    void require_fitting(const Book& book) const {
        if (!book.fits(require_position())) {
            throw std::logic_error("the book is for another board or rule");
        }
    }

    Settings wanted;
    Settings active;
    std::optional<Position> position;
    std::unique_ptr<Model> model;
    std::unique_ptr<Table> table;
    std::uint64_t table_used = 0;
};

Engine::Engine(Settings settings) : state_(std::make_unique<State>()) {
    configure(std::move(settings));
}

Engine::Engine(Engine&&) noexcept = default;
Engine& Engine::operator=(Engine&&) noexcept = default;
Engine::~Engine() = default;

const Settings& Engine::settings() const {
    return state_->wanted;
}

void Engine::configure(Settings settings) {
    state_->wanted = std::move(settings);
}

void Engine::set_position(const Position& position) {
    State& state = *state_;
    const Settings& wanted = state.wanted;
    const bool keeps_model = state.position && state.position->rule() == position.rule() &&
                             state.active.weights == wanted.weights &&
                             state.active.evaluator == wanted.evaluator;
    if (!keeps_model || state.position->size() != position.size()) {
        clear();
    }
    // If memory runs out below, the engine is left without a position and not half set up.
    state.position.reset();
    if (!keeps_model) {
        state.model.reset();
        state.model = std::make_unique<Model>(wanted.weights ? wanted.weights : Weights::built_in(),
                                              position.rule(), wanted.evaluator);
    }
    if (!state.table || table_bytes(state.active) != table_bytes(wanted)) {
        state.table.reset();
        state.table_used = 0;
        state.table = std::make_unique<Table>(table_bytes(wanted));
    }
    state.active = wanted;
    state.position = position;
}

void Engine::clear() {
    if (state_->table) {
        state_->table->clear();
    }
    state_->table_used = 0;
}

Report Engine::think(const Limits& limits) {
    State& state = *state_;
    const Position& position = state.require_position();
    if (position.is_full()) {
        Report report;
        report.outcome = Outcome::draw;
        report.table = table();
        return report;
    }
    const Allocator allocator{state.active.allocation, state.active.tuning};
    return Search{position,
                  *state.model,
                  *state.table,
                  state.table_used,
                  allocator,
                  limits,
                  thread_count(state.active)}
        .run();
}

void Engine::restore(const Book& book) {
    State& state = *state_;
    state.require_fitting(book);
    // A new table is in use as a whole, so no later search will empty it to make room.
    state.table = std::make_unique<Table>(table_bytes(state.active));
    state.table->start_search();
    state.table_used = 0;
    for (const Book::Record& record : book.records()) {
        const Key key{record.identity << Key::symmetry_bits};
        state.table_used += state.table->store(key, record.entry) ? 1 : 0;
    }
}

void Engine::record(Book& book, const Report& report) const {
    state_->require_fitting(book);
    const Position& position = state_->require_position();
    std::vector<Book::Record> records = harvest(*state_->table, position, records_per_analysis);
    if (!records.empty() && !report.moves.empty()) {
        const SymmetricKeys keys{position};
        records.front().choice =
            keys.to_table(position.size().index_of(report.moves.front().move), keys.key());
    }
    book.add(std::move(records));
}

std::uint64_t Engine::key() const {
    return SymmetricKeys{state_->require_position()}.key().identity();
}

int Engine::static_rating() const {
    const Position& position = state_->require_position();
    Board board{position, state_->model->linear};
    return Rater{board, *state_->model}.rated(board.summary()).rating.count();
}

TableReport Engine::table() const {
    const std::uint64_t capacity = state_->table ? state_->table->capacity() : 0;
    return {capacity, state_->table_used, capacity * Table::bytes_per_position};
}

}  // namespace zeno
