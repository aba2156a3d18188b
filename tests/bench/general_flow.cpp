// Times the general max-flow beside Boykov-Kolmogorov, each from the same list of edges to the cut,
// on one thread.
//
//   bench_general_flow UNARY.npy PAIRWISE.npy WEIGHTS.npy < photos
//
// The files are a stereo energy, and the photos are "image<TAB>x y width height" lines. It prints
// the seconds of both, summed over the graphs of each kind.
#include <kerf/input_file.h>

#include <iostream>
#include <map>

#include "nodes/basic/npy.h"
#include "nodes/features/color.h"
#include "nodes/regions/superpixels/superpixels.h"
#include "runner/engine/host.h"
#include "runner/engine/threads.h"
#include "tests/bench/direct_grabcut.h"
#include "tests/bench/flow_race.h"

namespace kerf::bench {
namespace {

// The energy of the labellings that are constant on each superpixel.
PlainEnergy pooled(PlainEnergy energy, const regions::Regions& regions) {
  const Index width = regions.labels.grid().width();
  const auto region = [&](Index p) { return Index{regions.labels.at(p % width, p / width)} - 1; };
  std::vector<std::array<double, 2>> costs(regions.count);
  for (Index p = 0; p < std::ssize(energy.costs); ++p) {
    for (const int label : {0, 1}) costs[region(p)][label] += energy.costs[p][label];
  }
  std::map<std::pair<Index, Index>, double> weights;
  for (const PlainEnergy::Edge& edge : energy.edges) {
    const Index a = region(edge.from);
    const Index b = region(edge.to);
    if (a != b) weights[std::minmax(a, b)] += edge.along;
  }
  energy.costs = costs;
  energy.edges.clear();
  for (const auto& [ends, weight] : weights) {
    energy.edges.push_back({ends.first, ends.second, weight, weight});
  }
  return energy;
}

// The graph of each round of GrabCut. It also pools each over coarse and fine superpixels.
void race_on_photo(const Photo& photo, Race& race, std::vector<EdgeList>& region_graphs,
                   Context& context) {
  const Features color = features::color(photo.image, {}, context);
  std::vector<regions::Regions> partitions;
  for (const Index count : {600, 5000}) {
    partitions.push_back(regions::superpixels(color, {count}, context));
  }
  grabcut(photo, context, [&](const Unary& unary, const Pairwise& pairwise) {
    const PlainEnergy energy(unary, pairwise);
    race.run({in_units(energy, 0x1p-12, context)}, context);
    for (const regions::Regions& regions : partitions) {
      region_graphs.push_back(in_units(pooled(energy, regions), 0x1p-4, context));
    }
  });
}

Array array_in(const std::string& path, Context& context) {
  InputFile file(path);
  const auto read = [&](void* to, Index count) { file.read(to, count); };
  return basic::decode_npy({path, file.size(), read}, context);
}

// The moves of three cycles of expansion, from label 0.
void race_on_stereo(const Array& unary, const Array& pairwise, const Array& weights, Race& race,
                    Context& context) {
  const Index width = unary.shape()[1];
  const Index pixels = unary.shape()[0] * width;
  const Index count = unary.shape()[2];
  const auto costs = unary.to_vector<double>();
  const auto matrix = pairwise.to_vector<double>();
  const auto factors = weights.to_vector<double>();
  std::vector<Index> labels(pixels);
  for (Index move = 0; move < 3 * count; ++move) {
    const Index alpha = move % count;
    BinaryEnergy energy(pixels, 2 * pixels, context);
    const auto join = [&](Index p, Index q, double weight) {
      const auto cost = [&](Index a, Index b) { return weight * matrix[a * count + b]; };
      energy.add_table(p, q,
                       {cost(labels[p], labels[q]), cost(labels[p], alpha), cost(alpha, labels[q]),
                        cost(alpha, alpha)});
    };
    for (Index p = 0; p < pixels; ++p) {
      energy.add_unary(p, costs[p * count + labels[p]], costs[p * count + alpha]);
      if ((p + 1) % width != 0) join(p, p + 1, factors[p]);
      if (p + width < pixels) join(p, p + width, factors[pixels + p]);
    }
    const Buffer<bool> taken = race.run({listed(energy, context)}, context)[0];
    for (Index p = 0; p < pixels; ++p) labels[p] = taken[p] ? alpha : labels[p];
  }
}

void compare(const std::vector<std::string>& files, Context& context) {
  if (files.size() != 3) throw Error("expected the files of a unary, a pairwise and weights.");
  std::map<std::string, Race> races;
  std::vector<EdgeList> region_graphs;
  for (const Photo& photo : read_photos(std::cin, context)) {
    race_on_photo(photo, races["grabcut"], region_graphs, context);
  }
  races["regions"].run(region_graphs, context);
  race_on_stereo(array_in(files[0], context), array_in(files[1], context),
                 array_in(files[2], context), races["stereo"], context);
  const char* before = "{";
  for (const auto& [kind, race] : races) {
    std::cout << concat(std::exchange(before, ", "), '"', kind, R"(": {"kerf": )", race.kerf,
                        R"(, "bk": )", race.bk, "}");
  }
  std::cout << "}\n";
}

}  // namespace
}  // namespace kerf::bench

int main(int count, char** arguments) try {
  kerf::with_threads(1, [&] {
    kerf::HostCall call;
    kerf::Context context(call);
    kerf::bench::compare({arguments + 1, arguments + count}, context);
  });
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
