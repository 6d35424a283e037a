#include "core/solver.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "core/proof/exact_search.hpp"
#include "core/proof/longest_line.hpp"
#include "core/proof/main_line.hpp"
#include "core/search/search.hpp"

namespace zeno {
namespace {

constexpr std::uint64_t first_round_nodes = 4096;
/// A position of the builder takes about as long as so many nodes of the other searches.
constexpr std::uint64_t nodes_per_position = 16;
/// The exact search gets this part of a round while the others may yet find a win.
constexpr std::uint64_t exact_part = 8;
/// The prover with quiet moves finds most of the hard wins, so it gets so many times the nodes and
/// the memos.
constexpr std::uint64_t quiet_nodes_factor = 3;
constexpr std::size_t quiet_memos_factor = 4;
/// A first win may be full of idle fours, so it is shortened a little even if that is not asked.
constexpr std::uint64_t tidying_nodes = 32'768;
constexpr std::uint64_t most_replay_nodes = 1 << 22;
constexpr std::uint64_t unlimited = std::uint64_t{1} << 60;

/// The rest is for the memos, and for the weights and boards, which count at a small limit.
std::uint64_t proof_table_bytes(std::uint64_t memory_bytes) {
    constexpr std::uint64_t most_kept = std::uint64_t{8} << 20;
    return (memory_bytes - std::min(memory_bytes / 2, most_kept)) / 3;
}

/// Whether the position is won, or whether one first move wins.
struct Question {
    Cell first_move = no_cell;
    Solution::Verdict verdict = Solution::Verdict::open;
    int plies = 0;  ///< Of a win, at most, from the position that is asked about.
    /// The means by which the exact search won. Any other proof is in the table.
    std::optional<Means> exact_means{};
    int horizon = 1;  ///< No win is shorter.
    bool has_no_win_by_fours = false;
    bool has_exhausted_threats = false;
    bool has_exhausted_quiet_moves = false;

    [[nodiscard]] bool is_open() const { return verdict == Solution::Verdict::open; }
    void win(int length, std::optional<Means> means) {
        verdict = Solution::Verdict::win;
        plies = length;
        exact_means = means;
    }
};

/// Gives the exact search, the provers and the builder ever larger turns, as none is best at all
/// problems.
class Solver {
public:
    Solver(const Position& position, const Problem& problem, const Settings& settings,
           const StopCondition& stop)
        : position_(position),
          problem_(problem),
          stop_(stop),
          memo_count_(static_cast<std::size_t>(std::bit_floor(
              std::clamp<std::uint64_t>(settings.memory_bytes / 256, 4096, 1 << 24)))),
          allocator_(settings.allocation, settings.tuning),
          model_(settings.weights ? settings.weights : Weights::built_in(), position.rule()),
          table_(proof_table_bytes(settings.memory_bytes)),
          board_(position, model_.linear),
          exact_(board_, memo_count_),
          prover_(board_, model_, table_, allocator_.tuning(), memo_count_) {
        table_.make_room(table_room(limits(), 1));
    }

    Solution run() {
        std::vector<Question> root(1);
        answer(root);
        Solution solution;
        solution.verdict = root[0].verdict;
        solution.has_all_first_moves = solution.verdict == Solution::Verdict::none;
        if (solution.verdict != Solution::Verdict::win) {
            return solution;
        }
        const std::vector<Cell> line = shortened(root[0]);
        std::ranges::transform(line, std::back_inserter(solution.line),
                               [this](Cell cell) { return position_.size().point_at(cell); });
        solution.is_shortest = root[0].horizon >= std::ssize(line);
        if (problem_.wants_all_first_moves) {
            list_first_moves(solution, line.front());
        }
        return solution;
    }

private:
    void answer(std::vector<Question>& questions) {
        for (std::uint64_t nodes = first_round_nodes / questions.size();
             std::ranges::any_of(questions, &Question::is_open); nodes += nodes / 2 + 1) {
            for (Question& question : questions) {
                if (question.is_open()) {
                    work_on(question, nodes);
                }
            }
            if (stop_.is_met()) {
                return;
            }
        }
    }

    void work_on(Question& question, std::uint64_t nodes) {
        std::optional<TrialMove> first_move;
        if (question.first_move != no_cell) {
            first_move.emplace(board_, question.first_move);
        }
        if (!question.has_no_win_by_fours) {
            search_fours(question, nodes);
        }
        if (problem_.means == Means::fours) {
            return;
        }
        if (question.is_open() && !question.has_exhausted_threats) {
            question.has_exhausted_threats = prove(question, prover_, nodes).is_exhausted;
        }
        if (question.is_open() && problem_.means == Means::any && model_.has_network() &&
            !question.has_exhausted_quiet_moves) {
            question.has_exhausted_quiet_moves =
                prove(question, quiet_prover(), nodes * quiet_nodes_factor).is_exhausted;
        }
        if (question.is_open() && problem_.means == Means::any) {
            build(question, nodes / nodes_per_position + 1);
        }
        if (question.is_open()) {
            const bool is_last_hope =
                problem_.means == Means::threats && question.has_exhausted_threats;
            deepen(question,
                   is_last_hope || problem_.wants_shortest ? nodes : nodes / exact_part + 1);
        }
    }

    /// Made at its first use, since clearing its memos takes longer than most problems.
    Prover& quiet_prover() {
        return quiet_prover_ ? *quiet_prover_
                             : quiet_prover_.emplace(board_, model_, table_, quiet_prover_tuning,
                                                     memo_count_ * quiet_memos_factor);
    }

    ExactSearch::Result search_exactly(const Question& question, Means means, int plies) {
        return question.first_move == no_cell ? exact_.attack(means, plies)
                                              : exact_.defend(means, plies);
    }

    void search_fours(Question& question, std::uint64_t nodes) {
        exact_.set_budget(nodes, stop_);
        const ExactSearch::Result result = search_exactly(question, Means::fours, any_length);
        question.has_no_win_by_fours = result.is_final;
        if (result.is_win()) {
            question.win(result.plies, Means::fours);
        } else if (result.is_final && problem_.means == Means::fours) {
            question.verdict = Solution::Verdict::none;
        }
    }

    ProofResult prove(Question& question, Prover& prover, std::uint64_t nodes) {
        const ProofBudget budget{nodes, unlimited, stop_};
        const ProofResult result =
            question.first_move == no_cell ? prover.prove_win(budget) : prover.prove_loss(budget);
        if (result.is_proved) {
            question.win(table_.find_stats(board_.keys().key())
                             .value_or(Stats{Score::win_in(any_length)})
                             .score.plies(),
                         std::nullopt);
        }
        return result;
    }

    void build(Question& question, std::uint64_t positions) {
        Position position = position_;
        if (question.first_move != no_cell) {
            position.play(position.size().point_at(question.first_move));
        }
        if (position.is_full()) {
            return;
        }
        Limits turn = limits();
        turn.positions = positions;
        std::uint64_t table_used = 0;
        const Report report =
            Search{position, model_, table_, table_used, allocator_, turn, 1}.run();
        if (report.outcome == (question.first_move == no_cell ? Outcome::win : Outcome::loss)) {
            question.win(report.plies, std::nullopt);
        } else if (report.outcome != Outcome::open) {
            question.verdict = Solution::Verdict::none;
        }
    }

    /// Moves the horizon on, until it meets a win.
    void deepen(Question& question, std::uint64_t nodes) {
        exact_.set_budget(nodes, stop_);
        while (question.is_open() || question.horizon < question.plies) {
            const int plies = question.horizon + (question.first_move == no_cell ? 0 : 1);
            const ExactSearch::Result result = search_exactly(question, problem_.means, plies);
            if (result.is_win()) {
                question.win(result.plies, problem_.means);
                return;
            }
            if (exact_.is_stopped()) {
                return;
            }
            if (result.is_final && question.is_open()) {
                question.verdict = Solution::Verdict::none;
            }
            question.horizon += 2;
        }
    }

    /// Works from both ends: the horizon rises, and each win is followed by a search for a shorter.
    std::vector<Cell> shortened(Question& question) {
        std::vector<Cell> line = line_of(question);
        Prover limited{board_, model_, table_, allocator_.tuning(), memo_count_ / 2};
        int limit = 0;
        const std::uint64_t most_nodes = problem_.wants_shortest ? unlimited : tidying_nodes;
        for (std::uint64_t nodes = first_round_nodes;
             nodes <= most_nodes && question.horizon < std::ssize(line) && !stop_.is_met();) {
            question.plies = static_cast<int>(line.size());
            if (limit != question.plies - 2) {
                limit = question.plies - 2;
                limited.limit_plies(limit);
                question.has_exhausted_threats = false;
            }
            shorten_by_fours(question, nodes);
            deepen(question, nodes);
            if (problem_.means != Means::fours && question.plies > limit &&
                !question.has_exhausted_threats) {
                question.has_exhausted_threats = prove(question, limited, nodes).is_exhausted;
            }
            if (question.plies <= limit) {
                line = line_of(question);
            } else {
                nodes *= 2;
            }
        }
        return line;
    }

    void shorten_by_fours(Question& question, std::uint64_t nodes) {
        exact_.set_budget(nodes, stop_);
        while (question.plies > question.horizon) {
            const ExactSearch::Result result = exact_.attack(Means::fours, question.plies - 2);
            if (!result.is_win()) {
                break;
            }
            question.win(result.plies, Means::fours);
        }
        if (problem_.means == Means::fours && !exact_.is_stopped()) {
            question.horizon = question.plies;
        }
    }

    std::vector<Cell> line_of(const Question& question) {
        FourSearch fours{board_.lines()};
        // A proof that is found is shown, even if the time is up.
        exact_.set_budget(unlimited, {});
        return longest_line(
            board_,
            [&](int plies) {
                if (question.exact_means) {
                    const ExactSearch::Result result = exact_.attack(*question.exact_means, plies);
                    return FourWin{result.move, result.plies};
                }
                return proved_win(fours, plies);
            },
            question.plies);
    }

    /// From the table, or by fours, which the table does not hold.
    FourWin proved_win(FourSearch& fours, int plies) {
        std::optional<FourWin> win = stored_win(board_, table_);
        fours.limit_plies(win ? std::min(win->plies, plies) : plies);
        if (const auto quick = quick_win(board_, fours, board_.summary());
            quick && (!win || quick->plies < win->plies)) {
            win = quick;
        }
        if (!win || win->plies > plies) {
            win = find_win(board_, fours, table_);
        }
        if (!win) {
            // Those two cannot start where a block has made a four.
            exact_.set_budget(most_replay_nodes, {});
            const ExactSearch::Result result = exact_.attack(Means::fours, plies);
            win = result.is_win() ? std::optional{FourWin{result.move, result.plies}} : win;
        }
        // A full table gives up parts of a proof, which are found again quickly.
        if (Prover& prover = quiet_prover_ ? *quiet_prover_ : prover_;
            !win && prover.prove_win({most_replay_nodes, unlimited, {}}).is_proved) {
            win = stored_win(board_, table_);
        }
        if (!win) {
            throw std::runtime_error("there is a win, but its proof does not fit into the memory");
        }
        return *win;
    }

    void list_first_moves(Solution& solution, Cell known) {
        std::vector<Question> questions;
        for (Cell cell = 0; cell < board_.area(); ++cell) {
            if (board_.is_empty(cell) && board_.is_legal(cell)) {
                const bool wins = cell == known ||
                                  (board_.threats(cell, board_.side_to_move()) & threat::five) != 0;
                questions.push_back(
                    {cell, wins ? Solution::Verdict::win : Solution::Verdict::open});
            }
        }
        answer(questions);
        solution.has_all_first_moves = std::ranges::none_of(questions, &Question::is_open);
        for (const Question& question : questions) {
            if (question.verdict == Solution::Verdict::win) {
                solution.first_moves.push_back(position_.size().point_at(question.first_move));
            }
        }
    }

    [[nodiscard]] Limits limits() const {
        Limits limits;
        if (stop_.deadline) {
            const auto left = std::chrono::duration_cast<std::chrono::microseconds>(
                *stop_.deadline - limits.start);
            limits.time = {left, left};
        }
        limits.stop = stop_.flag;
        limits.hurry_only_move = false;
        return limits;
    }

    const Position& position_;
    Problem problem_;
    StopCondition stop_;
    std::size_t memo_count_;
    Allocator allocator_;
    Model model_;
    Table table_;
    Board board_;
    ExactSearch exact_;
    Prover prover_;
    std::optional<Prover> quiet_prover_;
};

}  // namespace

Solution solve(const Position& position, const Problem& problem, const Settings& settings,
               const StopCondition& stop) {
    return std::make_unique<Solver>(position, problem, settings, stop)->run();
}

}  // namespace zeno
