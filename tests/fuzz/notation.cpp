// What people type on one line. The first line names the notation, and the second is the text.
#include "nodes/compose/notation.h"

#include <kerf/equal.h>
#include <kerf/geometry.h>

#include <cmath>

#include "runner/cluster/shards.h"
#include "runner/eval/parameter.h"
#include "runner/job/pattern.h"
#include "runner/job/settings.h"
#include "runner/plugins/literal.h"
#include "tests/fuzz/target.h"

namespace kerf::fuzz {
namespace {

void try_literal(const TypeInfo& type, std::string_view text, Context& context) {
  const Value value = parse_literal(text, type);
  const auto comes_back_from = [&](const std::string& typed) {
    require(same_contents(value, surely([&] { return parse_literal(typed, type); })),
            "a literal comes back as it is printed");
  };
  if (type.is_a("float") || type.is_a("bool")) comes_back_from(literal_text(value));
  if (type.is_a("points")) surely([&] { return Points::from(value, context); });
  if (!type.is_a("box")) return;
  const Box box = Box::from(value, context);
  comes_back_from(box.text());
  const Region region =
      box.on(box.bounds.size() == 4 ? Grid::picture(9, 9) : Grid::volume(9, 9, 9));
  for (int axis = 0; axis < 3; ++axis) {
    require(
        0 <= region.begin[axis] && region.begin[axis] < region.end[axis] && region.end[axis] <= 9,
        "a box's pixels are on the grid");
  }
}

// `values` has a line for each field.
void try_pattern(std::string_view text, bool strict, std::string_view values) {
  const std::string own = concat("out/", text);
  const Pattern pattern(own, {"stem", "folder"}, strict);
  const std::string stem(take_line(values));
  const std::string folder(take_line(values));
  const Path file =
      pattern.expand([&](const std::string& f) { return f == "stem" ? stem : folder; });
  require(file.native().starts_with(pattern.folder()), "an output lies in its pattern's folder");
  const Path plain = pattern.expand([](const std::string& /*field*/) { return "x"; });
  const auto steps_up = [](const Path& path) { return std::count(path.begin(), path.end(), ".."); };
  require(steps_up(file) <= steps_up(plain), "no field adds a step up");
}

void try_settings(std::string_view text) {
  Signature target;
  target.inputs = {{"k", "", {&builtin_type("int")}}, {"gamma", "", {&builtin_type("float")}}};
  std::vector<Setting> settings = parse_settings(split(text, "\t"), target);
  if (!take_read_options(settings, target).empty()) return;
  for (const Parameter& range : take_parameters(settings, target)) {
    for (const int step : {0, 1, 200, Parameter::steps - 1, Parameter::steps}) {
      require(range.holds(range.at(step)), "each step of a range lies within it");
      range.value(range.at(range.step_of(range.at(step))));
    }
  }
}

void run_notation(std::string_view input, Context& context) {
  const std::string_view kind = take_line(input);
  const std::string text(take_line(input));
  if (kind == "size") {
    require(compose::parse_size(text).size() > 0, "a size has pixels");
  } else if (kind == "margin") {
    require(compose::parse_margin(text).pixels(65500) >= 0, "a margin is not negative");
  } else if (kind == "color") {
    const compose::Rgba rgba = compose::parse_rgba(text);
    const std::string typed = concat(rgba[0], ",", rgba[1], ",", rgba[2], ",", rgba[3]);
    require(surely([&] { return compose::parse_rgba(typed); }) == rgba, "a colour comes back");
  } else if (kind == "shard") {
    const Shard shard = Shard::parse(text);
    require(shard.index >= 0 && shard.index < shard.count, "a shard is one of all");
  } else if (kind == "pattern" || kind == "loose") {
    try_pattern(text, kind == "pattern", input);
  } else if (kind == "settings") {
    try_settings(text);
  } else if (const TypeInfo* type = find_type(kind)) {
    try_literal(*type, text, context);
  }
}

Words notation_seeds() {
  return {"float\n+1.5e3",
          "int\n5.0",
          "bool\nYes",
          "any\ntrue",
          "array\n[1, 2.5]",
          "text\nhello",
          "box\n(1, 2, 3.5, 4)",
          "box\n10% 10% 0 80% 80% 2",
          "points\n1,2;3,4",
          "size\n1200 × 800px",
          "margin\n5%",
          "margin\n40px",
          "color\nrgb(1, 2, 3)",
          "color\n#f80",
          "color\ntransparent",
          "shard\n3/8",
          "pattern\n{folder}/{{a}}.{Stem}.png\nphoto\n2024/may",
          "loose\n../{other}/{folder}/{stem}\n.a\n",
          "settings\nk=2..40\tgamma=0.1..1e3",
          "settings\naxes=t,z,c,y,x\tspacing=0.5,0.5,2\ttime=1\tslice=0\tchannel=2\tseries=1"};
}

const Target notation_target("notation", run_notation, notation_seeds);

}  // namespace
}  // namespace kerf::fuzz
