#include "nodes/mixture/gaussians/saved_mixture.h"

#include "nodes/clustering/labelling.h"
#include "nodes/features/units.h"

namespace kerf::mixture {

SavedMixture SavedMixture::from(const Value& value, Context& context) {
  SavedMixture saved{features::from_file_units(Mixture::from(value, context))};
  if (!value.find("seeds")) return saved;
  saved.seeds = Array(value["seeds"]).to_vector<Index>();
  if (std::ssize(saved.seeds) != saved.mixture.components() ||
      !std::is_sorted(saved.seeds.begin(), saved.seeds.end())) {
    throw Error("a mixture's seeds must ascend, with one for each of its components.");
  }
  return saved;
}

Value SavedMixture::value() const {
  const Value plain = features::to_file_units(mixture).value();
  std::vector<Value::Named> fields;
  for (std::size_t i = 0; i < plain.size(); ++i) {
    fields.push_back({std::string(plain.name_at(i)), plain.at(i)});
  }
  if (!seeds.empty()) fields.push_back({"seeds", Array::of(seeds).value()});
  return Value::record(type.name, std::move(fields));
}

std::vector<Mixture> mixtures_in(std::span<const SavedMixture> saved) {
  std::vector<Mixture> mixtures;
  mixtures.reserve(saved.size());
  for (const SavedMixture& one : saved) mixtures.push_back(one.mixture);
  return mixtures;
}

Labels marked_components(const clustering::Model& means, const Features& samples,
                         const Seeds& seeds, const Mask* mask, Context& context) {
  Labels marks = clustering::apply_model(means, samples, &seeds, mask, context);
  for_strips(marks.grid(), context, [&](Strip strip) {
    std::int32_t* own = strip.of(marks);
    std::transform(own, own + strip.size, strip.of(seeds), own,
                   [](std::int32_t label, std::int32_t seed) { return seed != 0 ? label : -1; });
    if (mask != nullptr) clustering::label_outside(*mask, strip, -1, own);
  });
  return marks;
}

}  // namespace kerf::mixture
