#include "nodes/io/deflate/huffman.h"

#include <algorithm>
#include <array>

namespace kerf::io {
namespace {

// Of the leaves, whose weights ascend. So do those of the nodes as they are made, which is why two
// queues do in place of a heap (van Leeuwen 1976).
std::vector<std::uint32_t> depths_in_tree(std::vector<std::uint32_t> weights) {
  const std::size_t leaves = weights.size();
  std::vector<std::size_t> parents(2 * leaves - 2);
  for (std::size_t leaf = 0, node = leaves; weights.size() <= parents.size();) {
    std::uint32_t sum = 0;
    for (int child = 0; child < 2; ++child) {
      const bool is_leaf =
          leaf < leaves && (node == weights.size() || weights[leaf] <= weights[node]);
      const std::size_t lightest = is_leaf ? leaf++ : node++;
      sum += weights[lightest];
      parents[lightest] = weights.size();
    }
    weights.push_back(sum);
  }
  std::vector<std::uint32_t> depths(weights.size());
  for (std::size_t i = parents.size(); i-- > 0;) depths[i] = depths[parents[i]] + 1;
  depths.resize(leaves);
  return depths;
}

// Codes of one length count up in the order of their symbols, and follow the shorter ones.
void number_codes(std::vector<Code>& codes) {
  std::array<std::uint32_t, 16> with_length{};
  for (const Code& code : codes) ++with_length[code.length];
  std::array<std::uint32_t, 16> next{};
  for (std::size_t n = 2; n < next.size(); ++n) next[n] = 2 * (next[n - 1] + with_length[n - 1]);
  for (Code& code : codes) {
    const std::uint32_t number = next[code.length]++;
    for (std::uint32_t bit = 0; bit < code.length; ++bit)
      code.bits = code.bits << 1 | (number >> bit & 1);
  }
}

}  // namespace

std::vector<Code> huffman_codes(std::span<const std::uint32_t> counts, std::uint32_t longest) {
  std::vector<std::pair<std::uint32_t, std::size_t>> rarest_first;
  for (std::size_t symbol = 0; symbol < counts.size(); ++symbol) {
    if (counts[symbol] > 0) rarest_first.emplace_back(counts[symbol], symbol);
  }
  std::ranges::sort(rarest_first);
  std::vector<std::uint32_t> weights(rarest_first.size());
  std::ranges::transform(rarest_first, weights.begin(), [](auto used) { return used.first; });
  std::vector<std::uint32_t> depths = depths_in_tree(weights);
  for (std::uint32_t least = 4; std::ranges::max(depths) > longest; least *= 2) {
    for (std::uint32_t& weight : weights) weight = std::max(weight, least);
    depths = depths_in_tree(weights);
  }
  std::vector<Code> codes(counts.size());
  for (std::size_t i = 0; i < depths.size(); ++i) codes[rarest_first[i].second].length = depths[i];
  number_codes(codes);
  return codes;
}

}  // namespace kerf::io
