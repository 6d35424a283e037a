#include "tournaments/training/data/sample_stream.hpp"

#include <algorithm>

namespace zeno::tournaments {
namespace {

constexpr std::size_t most_counted_games = 1000;
/// The samples of a game share its luck, so a pass takes them in several visits, far apart.
constexpr int visits_per_game = 3;

}  // namespace

SampleStream::SampleStream(const std::vector<std::filesystem::path>& paths,
                           const Sampler::Options& options, std::uint64_t seed)
    : files_(paths.begin(), paths.end()), sampler_(options), random_(seed) {
    for (std::uint32_t file = 0; file < files_.size(); ++file) {
        for (std::uint32_t record = 0; record < files_[file].count(); ++record) {
            order_.push_back({file, record});
        }
    }
    random_.shuffle(order_);
}

void SampleStream::sample(std::size_t game, Shard part, const Sampler::Sink& sink) {
    sampler_.sample(files_[order_[game].file].read(order_[game].record), part, sink);
}

SampleStream::Counts SampleStream::count() {
    Counts counts{.games = order_.size()};
    const std::size_t counted = std::min(order_.size(), most_counted_games);
    for (std::size_t game = 0; game < counted; ++game) {
        sample(game, {}, [&](const Sample& each) {
            ++counts.samples;
            counts.children += each.is_child() ? 1 : 0;
            counts.policies += each.has_policy() ? 1 : 0;
        });
    }
    for (std::uint64_t* total : {&counts.samples, &counts.children, &counts.policies}) {
        *total = *total * counts.games / std::max<std::size_t>(counted, 1);
    }
    return counts;
}

SampleFile SampleStream::next_chunk(std::size_t bytes) {
    const std::size_t visits_per_pass = visits_per_game * order_.size();
    SampleFile chunk;
    for (; visits_ < visits_per_pass && chunk.table_bytes() < bytes; ++visits_) {
        sample(visits_ % order_.size(),
               {static_cast<int>(visits_ / order_.size()) + 1, visits_per_game},
               [&](const Sample& each) { chunk.add(each); });
    }
    if (visits_ == visits_per_pass) {
        visits_ = 0;
        random_.shuffle(order_);
    }
    return chunk;
}

}  // namespace zeno::tournaments
