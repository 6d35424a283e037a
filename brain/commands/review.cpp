#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <stdexcept>

#include "brain/commands/command.hpp"
#include "brain/commands/position_options.hpp"
#include "brain/review/review_json.hpp"
#include "brain/review/review_page.hpp"
#include "brain/review/review_text.hpp"
#include "protocol/support/interrupt.hpp"
#include "protocol/support/progress_bar.hpp"
#include "protocol/support/terminal.hpp"

namespace zeno::brain {
namespace {

constexpr std::chrono::milliseconds default_review_time{250};

void declare_review(Options& options) {
    declare_position_options(options);
    options.with_operands(1)
        .value("time-ms", "T", "think for T milliseconds a move; 250 if no limit is given")
        .value("nodes", "N", "build N positions a move")
        .value("last", "N", "review only the last N moves")
        .flag("json", "print JSON")
        .value("html", "OUT", "also write a page to step through the game")
        .value("sgf", "OUT", "also write the ratings and better lines as SGF")
        .flag("force", "replace a file of another kind");
}

/// The file or folder, unless the game is typed.
std::optional<std::string> review_input(const Options& options) {
    if (options.operands().empty()) {
        if (!options.given("load") && !options.given("moves")) {
            throw std::invalid_argument("review needs a game's file, a folder or --moves");
        }
        return options.text_if_given("load");
    }
    if (options.given("load")) {
        throw std::invalid_argument("give only one of a file and --load");
    }
    return options.operands().front();
}

/// Reviews the games that the options give, and prints and writes the results.
class ReviewRun {
public:
    explicit ReviewRun(const Options& options)
        : options_(options), rows_(read_options(options).rows), engine_(engine_settings(options)) {
        const std::optional<std::string> input = review_input(options);
        games_ = given_games(options, input);
        is_collection_ = input && !options.given("game") &&
                         (games_.front().games_in_file > 1 ||
                          games_.front().file != protocol::path_from_utf8(*input));
        if (std::ranges::all_of(games_,
                                [](const auto& game) { return game.record.moves.empty(); })) {
            throw std::invalid_argument(input ? games_.front().source() + ": it has no moves"
                                              : "there is no move to review");
        }
        if (options.given("html") && games_.size() > 1) {
            throw std::invalid_argument(
                fmt::format("a page shows one game of the {}; --game picks it", games_.size()));
        }
        page_file_ = output_file("html", protocol::FileKind::page);
        sgf_file_ = output_file("sgf", protocol::FileKind::sgf);
        if (page_file_ && sgf_file_ &&
            weakly_canonical(absolute(*page_file_)) == weakly_canonical(absolute(*sgf_file_))) {
            throw std::invalid_argument("--html and --sgf name the same file");
        }
        plan_.limits = analysis_limits(options, default_review_time);
        plan_.last_moves = options.integer_if_given("last", 1, max_cells);
    }

    void run() {
        plan_.limits.stop = &protocol::catch_interrupts();
        std::size_t done = 0;
        for (; done < games_.size(); ++done) {
            const Review review = review_with_progress(done);
            if (*plan_.limits.stop) {
                break;
            }
            print(review, done);
            if (sgf_file_) {
                const protocol::GameRecord annotated = annotated_record(review, rows_);
                sgf_ += protocol::games_bytes({&annotated, 1}, protocol::FileKind::sgf).bytes;
            }
            if (page_file_) {
                page_ = review_page(review, rows_);
            }
        }
        if (done > 0) {
            finish();
        }
        if (done < games_.size()) {
            throw std::runtime_error(
                fmt::format("interrupted after {} of {} games", done, games_.size()));
        }
    }

private:
    [[nodiscard]] std::optional<std::filesystem::path> output_file(const char* option,
                                                                   protocol::FileKind kind) const {
        if (!options_.given(option)) {
            return std::nullopt;
        }
        const std::filesystem::path path = protocol::path_from_utf8(options_.text(option));
        protocol::require_replaceable(path, kind, options_.given("force"), files_of(games_));
        return path;
    }

    Review review_with_progress(std::size_t index) {
        std::optional<protocol::ProgressBar> bar;
        ReviewPlan plan = plan_;
        if (protocol::error_terminal_columns() > 0) {
            const std::string status =
                is_collection_ ? fmt::format("game {}/{}", index + 1, games_.size()) : "";
            plan.on_progress = [&bar, status](std::size_t done, std::size_t total) {
                (bar ? *bar : bar.emplace("positions", total)).update(done, status);
            };
        }
        return review_game(engine_, std::move(games_[index].record), plan);
    }

    /// Each game is printed at once, as a database may take days.
    void print(const Review& review, std::size_t index) {
        const bool is_json = options_.given("json");
        const std::string source = games_[index].source();
        if (!is_collection_) {
            std::cout << (is_json ? review_json(review, rows_) + '\n' : review_text(review, rows_));
        } else if (is_json) {
            std::cout << (index == 0 ? R"({"version":1,"games":[)" : ",")
                      << review_json(review, rows_, source);
        } else {
            std::cout << source << ": " << review_text(review, rows_, ListedMoves::mistakes)
                      << '\n';
        }
        std::cout << std::flush;
        summary_.add(review);
    }

    void finish() const {
        if (is_collection_) {
            std::cout << (options_.given("json") ? "],\"players\":" + players_json(summary_) + "}\n"
                                                 : summary_.text());
        }
        if (sgf_file_) {
            protocol::write_file_atomically(*sgf_file_, sgf_);
        }
        if (page_file_) {
            protocol::write_file_atomically(*page_file_, page_);
        }
    }

    const Options& options_;
    protocol::Rows rows_;
    Engine engine_;
    std::vector<protocol::StoredGame> games_;
    bool is_collection_ = false;  ///< A folder, or a file of several games.
    std::optional<std::filesystem::path> page_file_;
    std::optional<std::filesystem::path> sgf_file_;
    ReviewPlan plan_;
    PlayerSummary summary_;
    std::string page_;
    std::string sgf_;
};

void review_games(const Options& options) {
    ReviewRun{options}.run();
}

}  // namespace

Command review_command() {
    return {"review", "Find the mistakes in a game, or in a file or folder of games",
            declare_review, review_games, "FILE"};
}

}  // namespace zeno::brain
