#pragma once

#include <memory>
#include <utility>

#include "core/board/linear_model.hpp"
#include "core/network/network.hpp"
#include "core/rating/answer_cache.hpp"
#include "core/rating/weights.hpp"

namespace zeno {

/// All that rates positions under one rule: the linear model and the networks.
struct Model {
    /// An external evaluator takes the network's place, and must outlive the model.
    Model(std::shared_ptr<const Weights> all_weights, Rule game_rule,
          network::Evaluator* external = nullptr)
        : weights(std::move(all_weights)),
          rule(game_rule),
          linear(weights->for_rule(rule), rule),
          external_evaluator(external) {}

    [[nodiscard]] bool has_network() const { return layers()[0] != nullptr; }
    /// Null if the weights have no network.
    [[nodiscard]] network::LayersBySide layers() const {
        return {weights->layers(rule, Side::black), weights->layers(rule, Side::white)};
    }
    [[nodiscard]] network::LayersBySide threat_layers() const {
        return {&weights->threat_layers(rule, Side::black),
                &weights->threat_layers(rule, Side::white)};
    }

    std::shared_ptr<const Weights> weights;
    Rule rule;
    LinearModel linear;
    network::Evaluator* external_evaluator;
    AnswerCache* answer_cache = nullptr;  ///< If the owner has memory for one.
};

}  // namespace zeno
