// A book's records come from different searches, so a position's own record may be out of date.
// Its move and rating are therefore always taken from the records of the positions after it.

#include <algorithm>
#include <deque>
#include <map>

#include "core/board/symmetric_keys.hpp"
#include "core/book/book.hpp"
#include "core/game/referee.hpp"
#include "core/position/fixed_log.hpp"
#include "core/search/tuning.hpp"

namespace zeno {
namespace {

/// The search that chose a move knew more than the records keep.
constexpr Rating bonus_for_choice{40};
/// A search gives its best move at least about this part of its effort.
constexpr std::uint64_t best_move_part = 4;
/// Books of release 0.1.0, and merged ones, may hold a proof that no position above it reflects.
constexpr int plies_checked = 6;
/// Every move that was worth a position loses, but the length of the others is not known.
constexpr Score hopeless = Score::rated(Rating{-max_open_rating});

using Lookup = std::function<std::optional<Book::Record>(std::uint64_t)>;

struct BookMove {
    Cell cell = no_cell;
    Score score;  ///< For the side that plays it.
    std::uint64_t effort = 1;
    Rating bonus{};
    bool is_checked = false;

    [[nodiscard]] Rating merit() const {
        return score.rating() + (score.is_proved() && !score.is_draw() ? Rating{} : bonus);
    }
    [[nodiscard]] bool loses() const { return score.rating() <= hopeless.rating(); }
};

MoveReport report_of(const BookMove& move, Size size) {
    return {size.point_at(move.cell), move.score.points(), move.effort, move.score.outcome(),
            move.score.plies()};
}

bool can_play(const Position& position, Cell cell) {
    const Point point = position.size().point_at(cell);
    return position.is_free(point) && judge_move(position, point) != Verdict::foul;
}

/// Best first.
std::vector<BookMove> known_moves(const Lookup& find, const Position& position,
                                  const Book::Record& record) {
    SymmetricKeys keys{position};
    const Cell choice =
        record.choice == no_cell ? no_cell : keys.from_table(record.choice, keys.key());
    std::vector<BookMove> moves;
    std::vector<std::uint64_t> identities;
    const auto add = [&](Cell cell) {
        if (!position.is_free(position.size().point_at(cell))) {
            return;
        }
        keys.toggle(cell, position.side_to_move());
        const std::optional<Book::Record> child = find(keys.key().identity());
        keys.toggle(cell, position.side_to_move());
        if (!child || std::ranges::count(identities, child->identity) > 0 ||
            !can_play(position, cell)) {
            return;
        }
        const Entry& entry = child->entry;
        // Analysing a move for its own sake does not make it better than its rivals.
        const std::uint64_t effort = entry.score.is_draw()
                                         ? record.entry.effort
                                         : std::min(entry.effort, record.entry.effort);
        identities.push_back(child->identity);
        moves.push_back({cell, entry.score.for_parent(), entry.effort,
                         fixed_log(effort) * Rating{Tuning{}.trust_points} / doubling +
                             (cell == choice ? bonus_for_choice : Rating{})});
    };
    // The choice goes first, so that it stands for its mirror images.
    if (choice != no_cell) {
        add(choice);
    }
    for (Cell cell = 0; cell < position.size().area(); ++cell) {
        add(cell);
    }
    std::ranges::stable_sort(moves, std::greater{}, &BookMove::merit);
    return moves;
}

bool covers_all_moves(const Position& position, const Entry& entry,
                      const std::vector<BookMove>& moves) {
    const SymmetricKeys keys{position};
    return !entry.has_more &&
           std::ranges::all_of(std::span{entry.moves}.first(entry.move_count), [&](Cell cell) {
               return std::ranges::count(moves, keys.from_table(cell, keys.key()),
                                         &BookMove::cell) > 0;
           });
}

/// The best move, if any is known that does not lose, with the position's score and the effort that
/// this rests on. The best moves are checked for proofs so many `plies` further down.
BookMove best_move(const Lookup& find, const Position& position, const Book::Record& record,
                   int plies) {
    const Entry& entry = record.entry;
    if (entry.score.is_proved()) {
        const SymmetricKeys keys{position};
        const bool has_move = entry.move_count > 0 && !entry.score.is_loss();
        return {has_move ? keys.from_table(entry.moves[0], keys.key()) : no_cell, entry.score,
                entry.effort};
    }
    std::vector<BookMove> moves = known_moves(find, position, record);
    while (plies > 0 && !moves.empty() && !moves[0].is_checked && !moves[0].score.is_proved()) {
        Position next = position;
        next.play(position.size().point_at(moves[0].cell));
        if (const auto child = find(SymmetricKeys{next}.key().identity())) {
            const Score score = best_move(find, next, *child, plies - 1).score;
            if (std::abs(score.points()) >= max_open_rating) {
                moves[0].score = score.for_parent();
            }
        }
        moves[0].is_checked = true;
        std::ranges::stable_sort(moves, std::greater{}, &BookMove::merit);
    }
    if (moves.empty() || moves[0].loses()) {
        return {no_cell, covers_all_moves(position, entry, moves) ? hopeless : entry.score};
    }
    const BookMove& best = moves[0];
    return {best.cell, best.score.is_win() ? best.score : Score::rated(best.score.rating()),
            best.score.is_draw()
                ? entry.effort
                : std::min(entry.effort, std::min(best.effort, entry.effort) * best_move_part)};
}

/// The positions from which one legal move leads to this one.
std::vector<Position> parents_of(const Position& position) {
    const Side mover = opponent(position.side_to_move());
    std::vector<Position> parents;
    for (Cell cell = 0; cell < position.size().area(); ++cell) {
        if (const Point point = position.size().point_at(cell);
            position.at(point) == stone_of(mover)) {
            Position parent = position;
            parent.set(point, Stone::none);
            parent.set_side_to_move(mover);
            if (can_play(parent, cell)) {
                parents.push_back(std::move(parent));
            }
        }
    }
    return parents;
}

/// Gives the entry that score, and makes the move its first.
void revise(Entry& entry, Score score, Cell first) {
    entry.score = score;
    if (score.is_win()) {
        entry.move_count = 0;
        entry.has_more = false;
    }
    const auto listed = std::span{entry.moves}.first(entry.move_count);
    if (const auto place = std::ranges::find(listed, first); place != listed.end()) {
        std::rotate(listed.begin(), place, place + 1);
    } else if (first != no_cell && (score.is_win() || entry.has_more)) {
        std::shift_right(entry.moves.begin(), entry.moves.end(), 1);
        entry.moves[0] = static_cast<std::uint16_t>(first);
        entry.move_count = std::min(entry.move_count + 1, Entry::max_moves);
    }
}

}  // namespace

std::vector<MoveReport> BookSource::moves(const Position& position) const {
    const Record record = find(SymmetricKeys{position}.key().identity()).value_or(Record{});
    std::vector<MoveReport> reports;
    for (const BookMove& move :
         known_moves([this](auto identity) { return find(identity); }, position, record)) {
        reports.push_back(report_of(move, size_));
    }
    return reports;
}

std::optional<MoveReport> BookSource::advice(const Position& position,
                                             std::uint64_t positions) const {
    const Record record = find(SymmetricKeys{position}.key().identity()).value_or(Record{});
    const BookMove best = best_move([this](auto identity) { return find(identity); }, position,
                                    record, plies_checked);
    if (best.cell == no_cell || !can_play(position, best.cell) ||
        (!best.score.is_proved() && best.effort < positions)) {
        return std::nullopt;
    }
    return report_of(best, size_);
}

void Book::revise_above(const Position& position, const BookSource& older) {
    const MergedBook both{older, records_};
    std::map<std::uint64_t, Record> revised;
    const Lookup lookup = [&](std::uint64_t identity) {
        const auto found = revised.find(identity);
        return found == revised.end() ? both.find(identity) : found->second;
    };
    // Ply by ply, so that a position comes after all those below it.
    for (std::deque<Position> changed{position}; !changed.empty(); changed.pop_front()) {
        const std::optional<Record> child = lookup(SymmetricKeys{changed.front()}.key().identity());
        for (const Position& parent : parents_of(changed.front())) {
            const SymmetricKeys keys{parent};
            const std::optional<Record> known = lookup(keys.key().identity());
            // Every parent of a lost position is won, whether or not it was searched.
            if (revised.contains(keys.key().identity()) ||
                !(known || (child && child->entry.score.is_loss()))) {
                continue;
            }
            Record record = known.value_or(Record{keys.key().identity(), {}});
            const BookMove best = best_move(lookup, parent, record, 0);
            if (best.score != record.entry.score) {
                revise(record.entry, best.score,
                       best.cell == no_cell ? no_cell : keys.to_table(best.cell, keys.key()));
                revised[record.identity] = record;
                changed.push_back(parent);
            }
        }
    }
    std::vector<Record> records;
    records.reserve(revised.size());
    std::ranges::for_each(revised, [&](const auto& pair) { records.push_back(pair.second); });
    add(std::move(records));
}

}  // namespace zeno
