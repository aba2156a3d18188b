// K-means: learning centres, applying them, and painting with them.
#pragma once

#include <kerf/node.h>

#include "nodes/clustering/colors.h"
#include "nodes/clustering/enlarging.h"
#include "nodes/clustering/kmeans/choose_k.h"
#include "nodes/clustering/kmeans/kmeans.h"
#include "nodes/clustering/labelling.h"
#include "nodes/clustering/model.h"

namespace kerf::clustering {

struct KMeansNode {
  static constexpr About about{
      "kmeans",
      "Groups the samples around k centres, by Lloyd's method. They are numbered from dark to "
      "light, and are fewer when there are fewer than k distinct samples."};
  In<Features> samples{"samples", "The pixels or table rows to group."};
  In<int> k{"k", "How many centres to look for. 0 chooses by the Bayesian information criterion.",
            KMeansOptions{}.k, Range{0, 65536}};
  In<int> max_k{"max_k", "The most that k = 0 tries.", 12, Range{1, 256}};
  In<int> iterations{"iterations", "The most times that the centres move.",
                     KMeansOptions{}.max_iterations, Range{0}};
  In<double> tolerance{"tolerance", "Stop when the squared error falls by less than this fraction.",
                       KMeansOptions{}.tolerance, Range{0, 1}};
  In<std::string> start{"start",
                        "Samples that lie far apart, chosen from a weighted few thousand if there "
                        "are very many; or any distinct ones.",
                        "k-means++", OneOf{"k-means++|random"}};
  In<int> restarts{"restarts", "How many starts to try. The least squared error wins.", 1,
                   Range{1}};
  In<Index> seed{"seed", "Picks the random start.", 0, Range{0}};
  In<Seeds> seeds{"seeds",
                  "Marked pixels. Each number that occurs is then a cluster, in ascending order, "
                  "whose centre is the mean of its marks.",
                  optional};
  In<Mask> mask{"mask", "Only the samples where it is set take part.", optional};
  Out<Labels> labels{"labels", "Each sample's nearest centre; one past the last outside the mask."};
  Out<Array> centers{"centers", "A row for each label. Grey and RGB are in the file's units."};
  Out<Model> model{"model", "The centres and the features' recipe, for other images."};
  Out<Array> history{"history",
                     "The sum of squared distances at the start and after each round, in the units "
                     "of the features. Empty with seeds."};

  void run(Context& context) {
    if (mask) require_same_shape(mask->grid(), "mask", samples->grid(), "samples");
    history = Array::of(std::vector<double>());
    const Model found =
        seeds ? model_from_seeds(*samples, *seeds, mask.get(), context) : learn(context);
    if (labels.wanted()) labels = apply_model(found, *samples, seeds.get(), mask.get(), context);
    centers = found.stated_centers();
    model = found;
  }

  Model learn(Context& context) {
    const Features inside = masked_samples(*samples, mask.get(), context);
    KMeansOptions options{*k > 0 ? *k : *max_k,
                          *iterations,
                          *tolerance,
                          static_cast<std::uint64_t>(*seed),
                          *start == "random" ? Start::random : Start::plus_plus,
                          *restarts};
    if (*k == 0) options.k = choose_k(inside, options, context);
    const Centers found = learn_centers(merge_repeats(inside, context), options, context);
    history = Array::of(found.history);
    Model learned{samples->channels(), found.centers, samples->recipe};
    sort_centers(learned);
    return learned;
  }
};

struct AssignNode {
  static constexpr About about{"assign", "Gives each sample the nearest centre of a model."};
  In<Features> samples{"samples", "Features that were made by the model's recipe."};
  In<Model> model{"model", "What clustering.kmeans learned."};
  In<Seeds> seeds{"seeds", "A marked pixel goes to the cluster of its seed.", optional};
  In<Mask> mask{"mask", "Only the samples where it is set are assigned.", optional};
  In<Field> like = like_port();
  Out<Labels> labels{"labels", "Each sample's nearest centre; one past the last outside the mask."};
  Out<Array> centers{"centers", "A row for each label. Grey and RGB are in the file's units."};

  void run(Context& context) {
    if (labels.wanted()) labels = assigned(context);
    centers = model->stated_centers();
  }

  Labels assigned(Context& context) const {
    if (!like || seeds || mask || like->grid().same_shape(samples->grid())) {
      return apply_model(*model, *samples, seeds.get(), mask.get(), context);
    }
    Labels all(like->grid(), context);
    for_enlarged_bands(*samples, all.grid(), context, [&](const Features& band, Index row) {
      paste_band(apply_model(*model, band, nullptr, nullptr, context), row, all);
    });
    return all;
  }
};

struct CenterColorsNode {
  static constexpr About about{
      "center_colors",
      "Paints each cluster in the colour of its centre. Where that is neither grey nor RGB, it is "
      "the mean colour of the cluster's pixels."};
  In<Image> image{"image", "The image that was labelled."};
  In<Labels> labels{"labels", "Its clusters. A label without a centre is black."};
  In<Model> model{"model", "Their centres."};
  Out<Image> picture{"picture", "In the image's dtype, without alpha."};

  void run(Context& context) { picture = paint_centers(*image, *labels, *model, context); }
};

using KMeansNodes = Nodes<KMeansNode, AssignNode, CenterColorsNode>;

}  // namespace kerf::clustering
