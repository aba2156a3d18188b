// Values, boxes and strokes in JSON, which is also the layout of an .npz. A line for take_wanted()
// comes first.
#include "nodes/basic/json/json.h"

#include <kerf/equal.h>

#include "tests/fuzz/target.h"

namespace kerf::fuzz {
namespace {

Array stored_array(const std::string& key) {
  if (key != "data") throw Error("there is no ", key, ".npy.");
  return Array::of<float>({1, 2, 3, 4, 5, 6}, {2, 3});
}

void run_json(std::string_view input, Context& context) {
  const basic::Wanted wanted = take_wanted(input);
  const Value value = basic::decode_json(input, wanted, "a.json", context, stored_array);
  basic::encode_plain_json(value);
  // The first pass may change a value: a bare array loses its dtype, and a box its spelling.
  const auto passed = [&](const Value& one) {
    return basic::decode_json(basic::encode_json(one), {}, "a.json", context);
  };
  const Value saved = passed(value);
  require(same_contents(saved, surely([&] { return passed(saved); })),
          "a value comes back as it was written");
  pass_through_port(value, context);
}

Words json_seeds() {
  const std::string grid = R"("grid": {"type": "grid", "shape": [2, 2], "spacing": [1.0, 0.5]})";
  return {
      R"(any
{"kerf": 1, "a": [1, 2.5, "NaN", "-Infinity"], "_type": ["x", {"b": null}, true]})",
      R"(any
{"type": "bytes", "kind": "text", "bytes": [255, 0]})",
      R"(any
{"type": "list", "kind": "list", "items": [1, [2]]})",
      R"(image
{"type": "array", "kind": "array", "file": "data"})",
      R"(mask
{"type": "array", "kind": "array", "dtype": "uint8", "shape": [1, 2],
 "data": [[0, 255]]})",
      "labels yx\n[[1, 2], [3, 4]]",
      "points\n[[1, 2.5], [3, 4]]",
      R"(box
{"bbox": [1, 2, 3, 4]})",
      R"(box
{"xmin": 1, "ymin": 2, "xmax": 3, "ymax": 4})",
      R"(box
{"box": {"x": 1, "y": 2, "width": 3, "height": 4}})",
      R"(box
{"bounds": [1, 2, 3, 4], "percent": [1, 0, 0, 1]})",
      R"(strokes
{"object": [[[1, 2], [3, 4]]], "foreground": [], "background": [[1, 2, 3]],
 "width": 2})",
      R"(table
{"name": ["a", "b"], "area": [1, 2]})",
      R"(mixture
{"channels": 1, "weights": [1], "means": [[0]], "covariances": [[[1]]]})",
      "seeds\n{" + grid + R"(, "data": [[0, 1], [2, 0]]})",
      "features\n{" + grid + R"(, "data": [[0, 1], [2, 0]]})",
      "unary\n{" + grid + R"(, "data": [[[0, 1], [2, 0]], [[0, "Infinity"], [2, 0]]]})",
      "pairwise\n{" + grid + R"(, "data": [[0, 1], [2, 0]], "offsets": [[1, 0, 0]]})",
      R"(pairwise
{"grid": {"shape": [1]}, "data": [2], "edges": [[0, 1]], "costs": [[0]]})",
      R"(maxflow.graph
{"nodes": 2, "source": 0, "sink": 1, "arcs": [[0, 1]],
 "capacities": [5]})",
      R"(outline.run_lengths
{"width": 3, "height": 20, "objects": [
 {"label": 1, "counts": "54X17"}, {"label": 2, "counts": [10, 50]}]})"};
}

const Target json_target("json", run_json, json_seeds);

}  // namespace
}  // namespace kerf::fuzz
