#include "tournaments/play/runner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "protocol/records/game_writer.hpp"
#include "protocol/support/progress_bar.hpp"
#include "tournaments/play/game.hpp"
#include "tournaments/report/summary.hpp"
#include "tournaments/support/workers.hpp"

namespace zeno::tournaments {
namespace {

/// Each worker thread plays one game at a time with brains of its own. The calling thread draws
/// the progress and passes an interrupt on.
class Runner {
public:
    Runner(MatchFolder& folder, const OpeningBook& book, const std::filesystem::path& log)
        : folder_(folder),
          standings_(folder.standings()),
          book_(book),
          log_(log),
          context_{standings_.settings(), stop_, log_, folder.path()},
          progress_("games", standings_.schedule().shard_size(), standings_.games()) {}

    void run(int concurrency, const std::atomic<bool>& interrupted) {
        // A third engine's first game may be hours away. A folder of 0.1.0 may have no game left to
        // play, and no digest to show that its program has been replaced by a broken one.
        if (context_.settings.players.size() > 2 || context_.settings.begun_by_0_1_0) {
            start_each_engine(interrupted);
        }
        stop_ = interrupted || is_test_over();
        const auto make_worker = [this] {
            return [this, brains = Brains{}](int number) mutable { return play(number, brains); };
        };
        deal_out(1, standings_.schedule().size() + 1, concurrency, make_worker, [&] {
            if (interrupted) {
                stop_ = true;
            }
            show_progress();
        });
    }

private:
    using Brains = std::map<int, BrainClient>;  // By player.

    void start_each_engine(const std::atomic<bool>& interrupted) {
        const MatchContext context{context_.settings, interrupted, log_, context_.folder};
        for (const Player& player : context.settings.players) {
            try {
                BrainClient{player, context}.start_game(0);
            } catch (const Fault&) {
                continue;  // It starts, and the games will count the fault.
            } catch (const Abandoned&) {
                return;
            }
        }
    }

    /// Returns whether to go on.
    bool play(int number, Brains& brains) {
        if (stop_ || !is_missing(number)) {
            return !stop_;
        }
        const ScheduledGame scheduled = standings_.schedule().game(number);
        std::erase_if(brains, [&](const auto& brain) {
            return brain.first != scheduled.black && brain.first != scheduled.white;
        });
        const auto brain_of = [&](int player) -> BrainClient& {
            return brains.try_emplace(player, context_.settings.players[player], context_)
                .first->second;
        };
        try {
            save(play_game(context_.settings, number, book_.for_round(scheduled.round),
                           brain_of(scheduled.black), brain_of(scheduled.white)));
        } catch (const Abandoned&) {
            return false;  // A later run plays that game again.
        } catch (...) {
            stop_ = true;
            throw;
        }
        return true;
    }

    bool is_missing(int number) {
        const std::scoped_lock lock{mutex_};
        return standings_.schedule().is_in_shard(number) && !standings_.has(number);
    }

    void save(const PlayedGame& game) {
        const std::scoped_lock lock{mutex_};
        folder_.add(game.result, protocol::psq_text(game.record));
        if (is_fault(game.result.reason)) {
            progress_.note(
                fmt::format("Game {}: {}", game.result.number, outcome_text(game.result)));
        }
        if (!progress_.is_on_terminal()) {
            progress_.draw(standings_.games(), running_score(standings_));
        }
        if (is_test_over()) {
            stop_ = true;
        }
    }

    void show_progress() {
        const std::scoped_lock lock{mutex_};
        if (progress_.is_on_terminal() && progress_.is_due()) {
            progress_.update(standings_.games(), running_score(standings_));
        }
    }

    [[nodiscard]] bool is_test_over() const {
        return standings_.test() && standings_.test()->is_over();
    }

    MatchFolder& folder_;
    const Standings& standings_;
    const OpeningBook& book_;
    std::atomic<bool> stop_ = false;
    TrafficLog log_;
    MatchContext context_;

    std::mutex mutex_;  ///< For the folder and for what follows.
    protocol::ProgressBar progress_;
};

}  // namespace

void run_match(MatchFolder& folder, const OpeningBook& book, const RunOptions& options,
               const std::atomic<bool>& interrupted) {
    Runner{folder, book, options.log}.run(options.concurrency, interrupted);
}

}  // namespace zeno::tournaments
