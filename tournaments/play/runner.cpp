#include "tournaments/play/runner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <future>
#include <map>
#include <mutex>

#include "protocol/support/progress_bar.hpp"
#include "tournaments/play/game.hpp"
#include "tournaments/report/summary.hpp"

namespace zeno::tournaments {
namespace {

constexpr Milliseconds supervision_interval{20};

/// Each worker thread plays one game at a time with brains of its own. The calling thread draws
/// the progress and passes an interrupt on.
class Runner {
public:
    Runner(MatchFolder& folder, const OpeningBook& book, const std::filesystem::path& log)
        : folder_(folder),
          standings_(folder.standings()),
          book_(book),
          log_(log),
          context_{standings_.settings(), stop_, log_},
          progress_("games", standings_.schedule().shard_size(), standings_.games()) {}

    void run(int concurrency, const std::atomic<bool>& interrupted) {
        stop_ = is_decided();
        std::vector<std::future<void>> workers(concurrency);
        for (std::future<void>& worker : workers) {
            worker = std::async(std::launch::async, [this] { work(); });
        }
        for (const std::future<void>& worker : workers) {
            while (worker.wait_for(supervision_interval) != std::future_status::ready) {
                if (interrupted) {
                    stop_ = true;
                }
                show_progress();
            }
        }
        for (std::future<void>& worker : workers) {
            worker.get();
        }
    }

private:
    void work() {
        std::map<int, BrainClient> brains;  // By player.
        try {
            while (const std::optional<int> number = next_game()) {
                const Fixture fixture = standings_.schedule().fixture(*number);
                std::erase_if(brains, [&](const auto& brain) {
                    return brain.first != fixture.black && brain.first != fixture.white;
                });
                const auto brain_of = [&](int player) -> BrainClient& {
                    return brains.try_emplace(player, context_.settings.players[player], context_)
                        .first->second;
                };
                save(play_game(context_.settings, *number, book_.for_round(fixture.round),
                               brain_of(fixture.black), brain_of(fixture.white)));
            }
        } catch (const Abandoned&) {
            return;  // A later run plays that game again.
        } catch (...) {
            stop_ = true;
            throw;
        }
    }

    std::optional<int> next_game() {
        const std::scoped_lock lock{mutex_};
        const Schedule& schedule = standings_.schedule();
        while (!stop_ && last_dealt_ < schedule.size()) {
            ++last_dealt_;
            if (schedule.is_in_shard(last_dealt_) && !standings_.has(last_dealt_)) {
                return last_dealt_;
            }
        }
        return std::nullopt;
    }

    void save(const PlayedGame& game) {
        const std::scoped_lock lock{mutex_};
        folder_.add(game.result, protocol::psq_text(game.record));
        if (is_fault(game.result.reason)) {
            progress_.note(
                fmt::format("Game {}: {}", game.result.number, outcome_text(game.result)));
        }
        if (is_decided()) {
            stop_ = true;
        }
    }

    void show_progress() {
        const std::scoped_lock lock{mutex_};
        if (progress_.is_due()) {
            progress_.update(standings_.games(), running_score(standings_));
        }
    }

    [[nodiscard]] bool is_decided() const {
        return standings_.sprt().verdict != SprtVerdict::undecided;
    }

    MatchFolder& folder_;
    const Standings& standings_;
    const OpeningBook& book_;
    std::atomic<bool> stop_ = false;
    TrafficLog log_;
    MatchContext context_;

    std::mutex mutex_;  ///< For the folder and for what follows.
    protocol::ProgressBar progress_;
    int last_dealt_ = 0;
};

}  // namespace

void run_match(MatchFolder& folder, const OpeningBook& book, const RunOptions& options,
               const std::atomic<bool>& interrupted) {
    Runner{folder, book, options.log}.run(options.concurrency, interrupted);
}

}  // namespace zeno::tournaments
