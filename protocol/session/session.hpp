#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/engine.hpp"
#include "core/player/best_moves.hpp"
#include "core/player/chooser.hpp"
#include "protocol/input/commands.hpp"
#include "protocol/session/conditions.hpp"
#include "protocol/session/manager_board.hpp"

namespace zeno::protocol {

/// A command's arrival time, stop flag and channel for progress.
struct Context {
    Clock::time_point read_at = Clock::now();
    const std::atomic<bool>* move_now = nullptr;  ///< Another thread may set it.
    /// Sends lines at once, ahead of the reply.
    std::function<void(const std::string&)> send_now = [](const std::string& /*lines*/) {};
};

/// The adapter between a manager's commands and the engine. It does no I/O and starts no thread.
class Session {
public:
    /// The `notices` are sent as messages with the first answer to a request.
    explicit Session(Settings defaults = {}, Style style = {},
                     std::vector<std::string> notices = {});

    /// Carries the command out, thinking if it asks for a move, and returns the lines to send.
    /// A command that is answered with ERROR has changed nothing.
    [[nodiscard]] std::string execute(const command::Any& command, const Context& context = {});

    /// If pondering is asked for and the opponent is to answer the brain's move, builds on the
    /// position until `stop` is set or it is proved. Otherwise returns at once.
    void ponder(const std::atomic<bool>& stop);

    /// Throws std::invalid_argument before the first START.
    [[nodiscard]] Position position() const;
    /// It holds the position of the last search.
    [[nodiscard]] const Engine& engine() const { return chooser_.engine(); }

private:
    std::string answer(const command::Start& start);
    std::string answer(const command::Restart& restart);
    std::string answer(const command::Begin& begin);
    std::string answer(const command::Turn& turn);
    std::string answer(const command::TakeBack& take_back);
    std::string answer(const command::Play& play);
    std::string answer(const command::Board& listed);
    std::string answer(const command::Info& info);
    std::string answer(const command::BadInfo& bad);
    static std::string answer(const command::About& about);
    static std::string answer(const command::Malformed& malformed);
    static std::string answer(const command::Unknown& unknown);
    // `serve` stops the search as soon as it reads one of these two.
    std::string answer(const command::Stop& stop);
    static std::string answer(const command::End& /*end*/) { return {}; }

    // The opening rules, in session_opening.cpp.
    std::string answer(const command::Swap2Board& listed);
    std::string answer(const command::Swap2Step& step);
    std::string answer(const command::RuleStep& step);

    // Yixin-Board's commands, in session_yixin.cpp.
    std::string answer(const command::BestMoves& wanted);
    std::string answer(const command::Balance& wanted);
    std::string answer(const command::Block& block);
    std::string answer(const command::ResetBlocks& reset);
    std::string answer(const command::ShowInfo& show);
    std::string answer(const command::ClearTable& clear);
    [[nodiscard]] std::string answer(const command::ShowTable& show) const;
    [[nodiscard]] std::string answer(const command::ShowForbidden& show) const;

    /// A request to think, from its start to its answer.
    struct Request {
        ManagerBoard board;  ///< Becomes the session's board with the answer.
        Position position;
        Limits limits;
    };
    [[nodiscard]] Request open_request(ManagerBoard next);
    /// Stops the clock, and returns the messages that were held back.
    [[nodiscard]] std::string close_request(Request request);
    /// Plays the move, and returns the whole reply.
    [[nodiscard]] std::string close_request(Request request, Point move,
                                            const std::string& messages);
    /// Makes the opening's next step, and leaves the request's board with the opponent to move.
    [[nodiscard]] OpeningChoice open(Request& request, const Opening& opening);
    /// Notes a new game or another rule, for the next message and for the variety of play.
    void follow_game(const Position& position);
    [[nodiscard]] std::string take_messages();
    std::string move_on(ManagerBoard next);

    [[nodiscard]] const ManagerBoard& board() const;
    void replace_board(ManagerBoard next);
    void place(ManagerBoard& next, Point point, Player player) const;
    /// With the moves named as the manager shows them.
    [[nodiscard]] std::string summary(Report report) const;
    [[nodiscard]] std::string progress_message(const Report& report) const;

    Settings defaults_;
    Chooser chooser_;
    Conditions conditions_;
    std::optional<ManagerBoard> board_;
    std::vector<Point> blocked_;
    std::vector<std::string> notices_;  ///< Held until the next move.
    /// The latest on each subject, held until the next move.
    std::map<std::string, std::string> warnings_;
    bool always_varies_;
    std::optional<Position> last_request_;  ///< None at the start of a game.
    bool has_refused_book_ = false;
    bool awaits_opponent_ = false;
    Context context_;
    Clock::time_point last_move_at_;
};

}  // namespace zeno::protocol
