#include "core/lines/threats.hpp"

#include "core/lines/foul.hpp"

namespace zeno {

Threats threats_of(Pattern pattern, bool has_fouls) {
    if (pattern.has(Shape::five)) {
        return threat::five;
    }
    const FoulSign sign = has_fouls ? foul_sign(pattern) : FoulSign::legal;
    if (sign == FoulSign::foul) {
        return 0;
    }
    const int fours = pattern.count_if(is_four);
    const int open_threes = sign == FoulSign::legal ? pattern.count_if(is_open_three) : 0;
    const bool wins = fours > 1 || pattern.has(Shape::open_four);
    const auto when = [](bool holds, Threats threats) { return holds ? threats : 0; };
    return when(wins, threat::open_four | threat::chain) |
           when(fours > 0 && open_threes > 0, threat::four_three) |
           when(fours > 0 && pattern.count_if([](Shape shape) { return shape >= Shape::two; }) > 1,
                threat::chain) |
           when(fours > 0, threat::four) | when(open_threes > 1, threat::double_three) |
           when(open_threes > 0, threat::open_three) |
           when(pattern.count_if(is_open_two) > 1, threat::double_two);
}

}  // namespace zeno
