#include "tournaments/training/data/threat_sampler.hpp"

#include <algorithm>
#include <cmath>

#include "core/position/fixed_log.hpp"
#include "core/proof/attacks.hpp"
#include "core/proof/main_line.hpp"
#include "protocol/text/notation.hpp"

namespace zeno::tournaments {
namespace {

constexpr std::size_t prover_memos = 1 << 16;
constexpr std::size_t guide_answers = 256;
constexpr int most_threats = 20;
/// Each search gets more work than the least by a random fraction to this power, so that unlikely
/// wins turn up too.
constexpr double tail_power = -0.75;
/// A position from which the attack went on to win is asked again, with so much more work.
constexpr Log second_try = 2 * doubling;
/// Work limits how unlikely a line may be, and this how long its proof may take.
constexpr std::uint64_t most_nodes = 8000;
/// An attack whose chance is below 1 / this goes on only now and then.
constexpr std::uint64_t hopeless_odds = 30;

bool has_a_four(const Summary& summary) {
    return ((summary.own | summary.enemy) & threat::five) != 0;
}

}  // namespace

ThreatSampler::ThreatSampler(const SelfPlayGame& game, const Model& model, Table& table,
                             const ProverTuning& tuning, Log work, Random random)
    : game_(game),
      board_(protocol::position_after(game.size, game.rule, game.opening), model.linear),
      fours_(board_.lines()),
      table_(table),
      prover_(board_, model, table, tuning, prover_memos),
      guide_(board_, model, guide_answers),
      work_(work),
      random_(random) {
    // The trainer would take a part of each rating for the chance of a draw.
    game_.winner = Side::black;
    table.clear();
    table.start_search();
}

void ThreatSampler::sample(int one_in, const Sampler::Sink& sink) {
    static_cast<void>(
        protocol::position_after(game_.size, game_.rule, game_.moves_until(game_.searches.size())));
    sink_ = &sink;
    for (const SearchRecord& search : game_.searches) {
        // Drawn games are long, and their late positions have few wins to teach.
        const bool is_skipped = search.is_quick && random_.below(4) != 0;
        if (random_.below(one_in) == 0 && !is_skipped && !has_a_four(board_.summary())) {
            start_attack(search);
        }
        board_.play(game_.size.index_of(search.moves.front().move));
    }
}

// The builder also asks about positions after poor moves and after idle ones.
void ThreatSampler::start_attack(const SearchRecord& search) {
    const Cell rated = game_.size.index_of(
        search.moves[random_.below(static_cast<int>(search.moves.size()))].move);
    const int kind = random_.below(4);
    if (kind == 0) {
        attack(0);
    } else if (kind == 1) {
        board_.pass();
        attack(0);
        board_.pass();
    } else if (rated >= 0 && rated < board_.area() && board_.is_empty(rated) &&
               board_.is_legal(rated)) {
        const TrialMove move{board_, rated};
        attack(0);
    }
}

bool ThreatSampler::attack(int threats_made) {
    const Summary summary = board_.summary();
    if (quick_win(board_, fours_, summary)) {
        return true;
    }
    if ((summary.enemy & threat::five) != 0) {
        const CellList blocks = list_blocks(board_).moves;
        if (blocks.empty()) {
            return false;
        }
        const TrialMove block{board_, blocks[0]};
        return defend(threats_made);
    }
    const Log extra{
        static_cast<int>(tail_power * std::log2(1 - random_.fraction()) * doubling.count())};
    std::optional<FourWin> win = prove(work_ + extra);
    const Prospects prospects = guide_.prospects(fours_, summary);
    const bool is_hopeless = !win && prospects.doubt() > fixed_log(hopeless_odds);
    bool wins_later = false;
    if (threats_made < most_threats && (!is_hopeless || random_.below(3) == 0)) {
        const Cell next = win && random_.below(4) != 0 ? win->move : likely_threat(prospects);
        if (next != no_cell) {
            const TrialMove move{board_, next};
            wins_later = defend(threats_made + 1);
        }
    }
    if (!win && wins_later) {
        win = prove(work_ + second_try);
    }
    emit(win);
    return win.has_value();
}

bool ThreatSampler::defend(int threats_made) {
    const Summary summary = board_.summary();
    if (board_.empty_count() == 0 || quick_win(board_, fours_, summary)) {
        return false;
    }
    const MoveList list = list_moves(board_, fours_, summary, 0);
    if (!list.is_complete || list.moves.empty()) {
        return list.is_complete;
    }
    const TrialMove move{board_, likely_defence(list.moves)};
    return attack(threats_made);
}

std::optional<FourWin> ThreatSampler::prove(Log work) {
    const ProofBudget budget{most_nodes, most_nodes, {}, work};
    return prover_.prove_win(budget).is_proved ? stored_win(board_, table_) : std::nullopt;
}

// Drawn by the square root of the policy, as the prover tries unlikely threats too.
Cell ThreatSampler::likely_threat(const Prospects& prospects) {
    Cell chosen = no_cell;
    double total = 0;
    for (int i = 0; i < prospects.size; ++i) {
        if (is_threat(board_, fours_, board_.summary(), prospects.moves[i])) {
            const double weight =
                std::exp2(-0.5 * prospects.surprise(i).count() / doubling.count());
            total += weight;
            chosen = random_.fraction() * total < weight ? prospects.moves[i] : chosen;
        }
    }
    return chosen;
}

// The prover glances at every defence, but goes on mostly after the one that looks best.
Cell ThreatSampler::likely_defence(const CellList& defences) {
    Cell chosen = defences[random_.below(defences.size())];
    if (defences.size() == 1 || random_.below(4) == 0) {
        return chosen;
    }
    Log most_doubt{-1};
    for (const Cell defence : defences) {
        const TrialMove move{board_, defence};
        const Summary summary = board_.summary();
        const Log doubt = has_a_four(summary) ? Log{-1} : guide_.prospects(fours_, summary).doubt();
        if (doubt > most_doubt) {
            most_doubt = doubt;
            chosen = defence;
        }
    }
    return chosen;
}

void ThreatSampler::emit(const std::optional<FourWin>& win) {
    SearchRecord search{-max_open_rating, Outcome::loss, {}};
    if (win) {
        const int rating = Score::win_in(win->plies).points();
        search = {rating, Outcome::win, {{game_.size.point_at(win->move), rating, 1}}};
    }
    (*sink_)({game_, board_, &search, search.rating});
}

}  // namespace zeno::tournaments
