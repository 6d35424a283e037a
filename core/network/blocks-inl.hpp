// The kernels of a block.
// It has no guard, because kernels.cpp includes it once for each instruction set.

namespace zeno::network::HWY_NAMESPACE {

/// Enough cells at a time that no sum waits for its last product.
constexpr int cells_at_once = std::max(cells_per_batch / cell_vectors, 1);

/// Runs a layer on the bytes of all cells, which have `Groups` each. Calls `take(cell, outputs)`.
template <int Groups>
HWY_INLINE void mix(Pass pass, const ByteLayer& layer, const auto& take) {
    const ByteMatrix* matrices = layer.groups.data();
    for (std::size_t first = 0; first < pass.cells.size(); first += cells_at_once) {
        ByteSums sums[cells_at_once];
        for (int group = 0; group < Groups; ++group) {
            HWY_UNROLL(2)
            for (std::size_t input = 0; input < group_channels; input += ByteSums::inputs_at_once) {
                for (int cell = 0; cell < cells_at_once; ++cell) {
                    sums[cell].add(matrices[group], pass.bytes[(first + cell) * Groups + group],
                                   input);
                }
            }
        }
        for (int cell = 0; cell < cells_at_once; ++cell) {
            CellVectors outputs;
            for (int i = 0; i < cell_vectors; ++i) {
                outputs[i] = weighted(hn::Add(sums[cell].total(i), load(layer.biases, i)),
                                      load(layer.scales, i));
            }
            take(first + cell, outputs);
        }
    }
}

/// Rounds the features to bytes, and returns what every cell learns of the whole board.
template <int Groups>
HWY_INLINE CellFeatures survey(Pass pass, const Block& block) {
    Sums<group_channels> sums = block.context_biases;
    for (int group = 0; group < Groups; ++group) {
        CellFeatures maxima;
        for (int i = 0; i < cell_vectors; ++i) {
            Narrow most = hn::Zero(narrow);
            for (std::size_t cell = 0; cell < pass.cells.size(); ++cell) {
                const Narrow features = load(pass.features[cell * Groups + group], i);
                most = hn::Max(most, features);
                store_bytes<feature_places>(pass.bytes[cell * Groups + group], i, features,
                                            feature_byte_offset);
            }
            store(maxima, i, most);
        }
        sum_up(sums, block.groups[group].context, maxima, sums);
    }
    CellFeatures context;
    for (int i = 0; i < cell_vectors; ++i) {
        const auto rounded = [&](int vector) HWY_ATTR {
            return hn::Add(hn::Load(wide, &sums[vector * wide_lanes]),
                           hn::Set(wide, 1 << (weight_places - 1)));
        };
        const Wide even = hn::ShiftRight<weight_places>(rounded(i));
        const Wide odd = hn::ShiftLeft<16 - weight_places>(rounded(cell_vectors + i));
        store(context, i, hn::OddEven(hn::BitCast(narrow, odd), hn::BitCast(narrow, even)));
    }
    return context;
}

template <int Groups>
HWY_NOINLINE void send(Pass pass, const Block& block) {
    mix<Groups>(pass, block.send, [&](std::size_t cell, const CellVectors& outputs) HWY_ATTR {
        if (cell < pass.cells.size()) {
            store_message(pass.block_messages[pass.cells[cell].place], outputs);
        }
    });
}

template <int Groups>
HWY_NOINLINE void gather(Pass pass, const Block& block, const CellFeatures& context) {
    const CellFeatures* features = pass.features;
    CellBytes* hidden = pass.bytes;
    for (const LiveCell& cell : pass.cells) {
        CellVectors own;
        CellVectors totals;
        for (int i = 0; i < cell_vectors; ++i) {
            Narrow sum = load(context, i);
            for (int group = 0; group < Groups; ++group) {
                sum = hn::Add(sum, weighted(load(features[group], i),
                                            load(block.groups[group].own_weights, i)));
            }
            own[i] = hn::ShiftLeft<gate_places - feature_places>(sum);
            totals[i] = hn::Zero(narrow);
        }
        HWY_UNROLL(4)
        for (int direction = 0; direction < direction_count; ++direction) {
            CellVectors sums;
            for (Narrow& sum : sums) {
                sum = hn::Zero(narrow);
            }
            add_messages(pass.block_messages + cell.place, direction, block, sums);
            for (int i = 0; i < cell_vectors; ++i) {
                const Narrow gate =
                    hn::Add(own[i], load(block.gates[cell.rows.lines[direction]], i));
                totals[i] =
                    hn::Add(totals[i], clamped(hn::SaturatedAdd(sums[i], gate), max_gated_message));
            }
        }
        for (int i = 0; i < cell_vectors; ++i) {
            store_bytes<gate_places>(*hidden, i, totals[i], 0);
        }
        features += Groups;
        ++hidden;
    }
}

template <int Groups>
HWY_NOINLINE void receive(Pass pass, const ByteLayer& layer, int group) {
    mix<1>(pass, layer, [&](std::size_t cell, const CellVectors& outputs) HWY_ATTR {
        CellFeatures& features = pass.features[cell * Groups + group];
        for (int i = 0; i < cell_vectors; ++i) {
            store(features, i, hn::Add(load(features, i), outputs[i]));
        }
    });
}

template <int Groups>
HWY_INLINE void run_block(Pass pass, const Block& block) {
    const CellFeatures context = survey<Groups>(pass, block);
    send<Groups>(pass, block);
    gather<Groups>(pass, block, context);
    for (int group = 0; group < Groups; ++group) {
        receive<Groups>(pass, block.receive[group], group);
    }
}

}  // namespace zeno::network::HWY_NAMESPACE
