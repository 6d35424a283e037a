#include "core/engine.hpp"

#include <algorithm>
#include <optional>
#include <stdexcept>
#include <utility>

#include "core/book/harvest.hpp"
#include "core/book/seeding.hpp"
#include "core/search/search.hpp"

namespace zeno {
namespace {

/// What the engine needs beside the table: weights, line tables, one builder, and the small
/// search for the hardest defence.
constexpr std::uint64_t fixed_bytes = std::uint64_t{8} << 20;
/// A builder, its prover and a stack, which take about 3.5 MB in a long search.
constexpr std::uint64_t bytes_per_helper = std::uint64_t{4} << 20;
/// The cache of answers gets this part of the rest.
constexpr std::uint64_t answers_part = 4;
constexpr std::uint64_t most_answer_bytes = std::uint64_t{128} << 20;
/// Of `most_positions`, which is generous.
constexpr std::uint64_t positions_per_answer = 2;
/// So that one analysis leaves room in a book for others.
constexpr std::size_t records_per_analysis = Book::max_records / 8;
/// Gathering and sorting a record takes a third of this.
constexpr std::uint64_t memory_per_record = 384;
/// Looking a position up in a book costs about as much as building one.
constexpr std::uint64_t positions_per_seed = 8;
constexpr std::uint64_t most_seeds = 10'000;
/// A rating that rests on far less than the search would only mislead its first steps.
constexpr std::uint64_t seeds_per_least_effort = 8;

/// Helpers get at most half of the memory, since they are of no use without a table.
int thread_count(const Settings& settings) {
    const std::uint64_t spare =
        settings.memory_bytes - std::min(fixed_bytes, settings.memory_bytes);
    const auto helpers =
        std::min<std::uint64_t>(spare / 2 / bytes_per_helper, Settings::max_threads - 1);
    return settings.evaluator != nullptr
               ? 1
               : std::clamp(settings.threads, 1, static_cast<int>(helpers) + 1);
}

/// For the table and the cache of answers.
std::uint64_t shared_bytes(const Settings& settings) {
    const std::uint64_t other = fixed_bytes + bytes_per_helper * (thread_count(settings) - 1);
    return settings.memory_bytes - std::min(other, settings.memory_bytes / 4 * 3);
}

std::uint64_t answer_bytes(const Settings& settings) {
    return std::min(shared_bytes(settings) / answers_part, most_answer_bytes);
}

}  // namespace

struct Engine::State {
    [[nodiscard]] const Position& require_position() const {
        if (!position) {
            throw std::logic_error("the engine has no position yet");
        }
        return *position;
    }

    void require_fitting(const BookSource& book) const {
        if (!book.fits(require_position())) {
            throw std::logic_error("the book is for another board or rule");
        }
    }

    void reserve(std::uint64_t room) { table_used = table->make_room(room) ? 0 : table_used; }

    void allocate_shared_memory() {
        table.reset();
        answer_pages.reset();
        table_used = 0;
        auto new_table = std::make_unique<Table>(shared_bytes(wanted) - answer_bytes(wanted));
        // Second, so that the table comes first where memory is short.
        answer_pages = std::make_unique<Pages>(
            static_cast<std::size_t>(std::max<std::uint64_t>(answer_bytes(wanted), 1)));
        table = std::move(new_table);
    }

    Settings wanted;
    Settings active;
    std::optional<Position> position;
    std::unique_ptr<Model> model;
    std::unique_ptr<Table> table;
    std::uint64_t table_used = 0;
    std::unique_ptr<Pages> answer_pages;
    std::optional<AnswerCache> answers;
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
    const bool keeps_keys = keeps_model && state.position->size() == position.size();
    const bool keeps_memory = state.table && shared_bytes(state.active) == shared_bytes(wanted);
    if (!keeps_keys) {
        clear();
    }
    // If memory runs out below, the engine is left without a position and not half set up.
    state.position.reset();
    if (!keeps_model) {
        state.model.reset();
        state.model = std::make_unique<Model>(wanted.weights ? wanted.weights : Weights::built_in(),
                                              position.rule(), wanted.evaluator);
    }
    if (!keeps_memory) {
        state.allocate_shared_memory();
    }
    if (!keeps_keys || !keeps_memory) {
        const std::span words{static_cast<AnswerCache::Word*>(state.answer_pages->data()),
                              state.answer_pages->size() / sizeof(AnswerCache::Word)};
        state.model->answer_cache =
            &state.answers.emplace(words, state.model->weights->checksum(), position.size().area());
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

void Engine::reserve(const Limits& limits) {
    static_cast<void>(state_->require_position());
    const int threads = thread_count(state_->active);
    state_->reserve(table_room(limits, threads));
    state_->model->answer_cache->make_room(most_positions(limits, threads) / positions_per_answer);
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
    reserve(limits);
    state.table->start_search();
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

void Engine::restore(const BookSource& book, const Limits& limits) {
    State& state = *state_;
    state.require_fitting(book);
    clear();
    // The book's own room is sparse, since full buckets would lose some of its positions.
    constexpr std::uint64_t room_per_record = std::uint64_t{32} * Table::bytes_per_position;
    state.reserve(table_room(limits, thread_count(state.active)) + book.count() * room_per_record);
    book.for_each([&](const Book::Record& record) {
        state.table_used += seed(*state.table, record) ? 1 : 0;
    });
}

std::optional<MoveReport> Engine::consult(const BookSource& book, const Limits& limits) {
    State& state = *state_;
    state.require_fitting(book);
    const Position& position = state.require_position();
    const std::uint64_t positions = most_positions(limits, thread_count(state.active));
    const std::optional<MoveReport> advice = book.advice(position, positions);
    if (advice && std::ranges::count(limits.barred_moves, advice->move) == 0) {
        return advice;
    }
    reserve(limits);
    const std::uint64_t seeds = std::min(positions / positions_per_seed, most_seeds);
    state.table_used += seed(*state.table, book, position, static_cast<std::size_t>(seeds),
                             seeds / seeds_per_least_effort);
    return std::nullopt;
}

void Engine::record(Book& book, const Report& report) const {
    state_->require_fitting(book);
    const Position& position = state_->require_position();
    const auto most = std::clamp<std::uint64_t>(state_->active.memory_bytes / memory_per_record,
                                                max_cells, records_per_analysis);
    std::vector<Book::Record> records =
        harvest(*state_->table, position, static_cast<std::size_t>(most));
    if (!records.empty() && !report.moves.empty()) {
        const SymmetricKeys keys{position};
        records.front().choice =
            keys.to_table(position.size().index_of(report.moves.front().move), keys.key());
    }
    book.add(std::move(records));
    book.revise_above(position, Book{book.size(), book.rule()});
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
