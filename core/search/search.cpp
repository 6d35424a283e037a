#include "core/search/search.hpp"

#include <algorithm>
#include <cstdlib>
#include <exception>
#include <limits>
#include <memory>
#include <mutex>
#include <new>
#include <thread>

#include "core/game/game.hpp"
#include "core/proof/main_line.hpp"

namespace zeno {
namespace {

/// An only move is searched for so many positions or this part of the time, to report a rating.
constexpr std::uint64_t only_move_positions = 2000;
constexpr int only_move_part = 4;
/// They fill a table of 1 MB.
constexpr std::uint64_t most_defence_positions = 1 << 16;
/// A few seconds of a probe at most, since it reports no progress.
constexpr std::uint64_t most_silent_nodes = 1 << 22;
constexpr std::uint64_t four_nodes_per_position = 8;
constexpr std::uint64_t quiet_nodes_per_position = 24;
constexpr Rating won_rating{400};
/// Before this, ratings are noisy and most wins are proved by threats.
constexpr std::uint64_t least_effort_to_look_won = 2000;

StopCondition stop_condition(const Limits& limits, const std::atomic<bool>* flag) {
    return {limits.time ? std::optional{limits.start + limits.time->limit} : std::nullopt, flag};
}

bool is_central(Point point, Size size) {
    return std::abs(2 * point.x + 1 - size.width) <= 2 &&
           std::abs(2 * point.y + 1 - size.height) <= 2;
}

MoveReport report_of(const Child& child, const Position& position) {
    // A proof's distance is an upper bound, which may exceed the empty cells.
    const int plies =
        std::min(child.score.plies(), position.size().area() - position.stone_count());
    Score score = child.score;
    if (score.is_win() || score.is_loss()) {
        score = score.is_win() ? Score::win_in(plies) : Score::loss_in(plies);
    }
    return {position.size().point_at(child.cell), score.points(), child.effort, score.outcome(),
            plies};
}

}  // namespace

std::uint64_t most_positions(const Limits& limits, int threads) {
    constexpr std::chrono::microseconds time_per_position{4};
    const std::uint64_t most = limits.positions.value_or(std::numeric_limits<std::uint64_t>::max());
    if (!limits.time) {
        return most;
    }
    const std::int64_t in_time = std::max<std::int64_t>(limits.time->limit / time_per_position, 0);
    return std::min<std::uint64_t>(most, in_time * threads);
}

std::uint64_t table_room(Limits limits, int threads) {
    // Room for several searches, as a game goes on in the same table. Under a clock fresh memory
    // costs thinking time, so there the room is tighter.
    const std::uint64_t searches = limits.time ? 8 : 64;
    if (limits.time) {
        limits.positions.reset();
    }
    constexpr std::uint64_t fills_any_table = std::uint64_t{1} << 40;
    return std::min(most_positions(limits, threads), fills_any_table) * searches *
           Table::bytes_per_position;
}

struct Search::Helper {
    explicit Helper(Search& search)
        : builder(search.position_, search.model_, search.table_, search.allocator_, search.limits_,
                  search.quota_, stop_condition(search.limits_, &stop), Builder::Role::helper),
          thread([this] { work(); }) {}
    ~Helper() { finish(); }

    void work() {
        try {
            while (!builder.is_done()) {
                builder.step();
                const std::scoped_lock lock{mutex};
                counts = builder.workspace().counts();
            }
        } catch (const std::bad_alloc&) {
            // What it has stored is sound, and the others go on.
        }
    }
    void finish() {
        stop = true;
        if (thread.joinable()) {
            thread.join();
        }
    }

    std::atomic<bool> stop = false;
    Builder builder;
    std::mutex mutex;
    WorkCounts counts;
    std::thread thread;
};

Search::Search(const Position& position, const Model& model, Table& table,
               std::uint64_t& table_used, const Allocator& allocator, const Limits& limits,
               int threads)
    : position_(position),
      model_(model),
      table_(table),
      table_used_(table_used),
      table_used_before_(table_used),
      allocator_(allocator),
      limits_(limits),
      threads_(threads),
      quota_(limits.positions.value_or(~std::uint64_t{0}), threads),
      leader_(position, model, table, allocator, limits, quota_,
              stop_condition(limits, limits.stop),
              threads > 1 ? Builder::Role::leader : Builder::Role::alone) {
    if (limits.time && limits.time->target < limits.time->limit) {
        early_stop_.emplace(*limits.time, allocator.tuning(), position);
    }
}

Report Search::run() {
    std::deque<Helper> helpers;
    leader_.step();
    if (limits_.starts_with_fours) {
        const std::uint64_t positions = std::min(most_positions(limits_, 1), most_silent_nodes);
        leader_.probe_root_by_fours(
            std::min(positions * four_nodes_per_position, most_silent_nodes));
    }
    try {
        for (int number = 1; number < threads_ && !leader_.is_done(); ++number) {
            helpers.emplace_back(*this);
        }
    } catch (const std::exception&) {
        // Threads or memory ran out. The leader needs what is left, and can make the move alone.
        helpers.clear();
    }
    lead(helpers);
    std::ranges::for_each(helpers, [](Helper& helper) { helper.stop = true; });
    std::ranges::for_each(helpers, &Helper::finish);
    // A five after the draw comes too late, so there the shortest win and the longest defence
    // count.
    const bool races = limits_.fights_on && outlasts_game();
    if (limits_.shortens_wins || races) {
        leader_.shorten_win(
            std::min(limits_.positions.value_or(most_silent_nodes), most_silent_nodes));
    }
    if (limits_.fights_on && !races) {
        choose_hardest_defence();
    }
    return report(helpers);
}

void Search::lead(std::deque<Helper>& helpers) {
    Clock::time_point next_progress = Clock::now() + limits_.progress_interval;
    while (!leader_.is_done()) {
        const Clock::time_point now = Clock::now();
        if (has_decided(now)) {
            return;
        }
        if (limits_.on_progress && now >= next_progress) {
            limits_.on_progress(report(helpers));
            next_progress = Clock::now() + limits_.progress_interval;
        }
        const std::uint64_t before = leader_.workspace().positions();
        leader_.step();
        if (limits_.probes_quietly && looks_won()) {
            const std::uint64_t built = leader_.workspace().positions() - before;
            leader_.probe_root_quietly(
                std::min(built * quiet_nodes_per_position, most_silent_nodes));
        }
    }
}

bool Search::looks_won() const {
    const Node& root = leader_.root();
    return root.effort >= least_effort_to_look_won && !root.open.empty() &&
           root.best_open_rating() >= won_rating;
}

bool Search::has_decided(Clock::time_point now) {
    const Clock::duration elapsed = now - limits_.start;
    // A root that was proved before is proved again, so that its loss is not taken back.
    const bool hurries =
        limits_.hurry_only_move && !leader_.was_root_proved() && leader_.root().has_only_move();
    if (hurries && (leader_.workspace().positions() >= only_move_positions ||
                    (limits_.time && elapsed >= limits_.time->target / only_move_part))) {
        return true;
    }
    return early_stop_ && early_stop_->is_due(moves_by_merit(), elapsed);
}

bool Search::outlasts_game() const {
    const int plies_left =
        stones_for_a_draw(position_.size(), position_.rule()) - position_.stone_count();
    const Node& root = leader_.root();
    return root.is_proved() && root.proof().score.plies() > plies_left;
}

void Search::choose_hardest_defence() {
    const Node& root = leader_.root();
    if (!root.is_proved() || !root.proof().score.is_loss() || root.proved.size() < 2) {
        return;
    }
    Limits limits;
    limits.start = limits_.start;
    limits.time = limits_.time;
    limits.stop = limits_.stop;
    limits.barred_moves = limits_.barred_moves;
    limits.hurry_only_move = false;
    limits.positions = quota_.claim(most_defence_positions);
    if (limits.positions == 0 || stop_condition(limits, limits.stop).is_met()) {
        return;
    }
    // The opponent has none of this table's proofs, so the search starts from nothing too.
    Table table{most_defence_positions * Table::bytes_per_position};
    table.start_search();
    std::uint64_t used = 0;
    const Report fresh =
        std::make_unique<Search>(position_, model_, table, used, allocator_, limits, 1)->run();
    defence_positions_ = fresh.positions;
    const MoveReport& hardest =
        fresh.outcome == Outcome::open
            ? fresh.moves.front()
            : *std::ranges::max_element(fresh.moves, {}, &MoveReport::effort);
    hardest_defence_ = position_.size().index_of(hardest.move);
}

std::vector<Child> Search::moves_by_merit() {
    const Node& root = leader_.root();
    std::vector<Child> moves = root.open;
    allocator_.sort_by_merit(moves);
    if (position_.stone_count() == 0) {
        // Every first move away from the edges wins, so their ratings differ by noise alone.
        std::stable_partition(moves.begin(), moves.end(), [this](const Child& child) {
            return is_central(position_.size().point_at(child.cell), position_.size());
        });
    }
    if (moves.empty() && !root.is_proved()) {
        moves.push_back(root.next_waiting());
        moves.back().score = Score::rated(root.summary.rating);
    }
    std::vector<Child> proved = root.proved;
    if (root.is_proved() && root.proof().effort == 0) {
        // The longest defence is one that was never listed.
        Child unlisted = root.proof();
        unlisted.cell = playable(leader_.workspace().board, unlisted.cell);
        std::erase_if(proved, [&](const Child& child) { return child.cell == unlisted.cell; });
        proved.push_back(unlisted);
    }
    const auto points = [](const Child& child) { return child.score.points(); };
    std::ranges::stable_sort(proved, std::greater{}, points);
    std::stable_partition(proved.begin(), proved.end(),
                          [this](const Child& child) { return child.cell == hardest_defence_; });
    // Wins go first, and draws too if they beat the best open move.
    const auto better = std::ranges::find_if(proved, [&](const Child& child) {
        return !moves.empty() && points(child) <= points(moves.front());
    });
    moves.insert(moves.begin(), proved.begin(), better);
    moves.insert(moves.end(), better, proved.end());
    return moves;
}

Report Search::report(std::deque<Helper>& helpers) {
    Report report;
    const std::vector<Child> moves = moves_by_merit();
    for (const Child& child : moves) {
        report.moves.push_back(report_of(child, position_));
    }
    report.rating = report.moves.front().rating;
    if (leader_.root().is_proved()) {
        report.outcome = report.moves.front().outcome;
        report.plies = report.moves.front().plies;
    }

    WorkCounts total = leader_.workspace().counts();
    for (Helper& helper : helpers) {
        const std::scoped_lock lock{helper.mutex};
        total.positions += helper.counts.positions;
        total.probe_nodes += helper.counts.probe_nodes;
        total.moves_made += helper.counts.moves_made;
        total.places_filled += helper.counts.places_filled;
    }
    report.positions = total.positions + defence_positions_;
    report.probe_nodes = total.probe_nodes;
    report.moves_made = total.moves_made;
    table_used_ = std::min(table_used_before_ + total.places_filled, table_.capacity());
    report.table = {table_.capacity(), table_used_, table_.capacity() * Table::bytes_per_position};

    Workspace& work = leader_.workspace();
    for (const Cell cell :
         main_line(work.board, work.fours, table_, moves.front().cell, moves.front().score)) {
        report.main_line.push_back(position_.size().point_at(cell));
    }
    report.elapsed =
        std::chrono::duration_cast<std::chrono::microseconds>(Clock::now() - limits_.start);
    return report;
}

}  // namespace zeno
