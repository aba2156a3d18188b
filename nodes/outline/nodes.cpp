#include <kerf/node.h>

#include "nodes/outline/bridge.h"
#include "nodes/outline/encode.h"
#include "nodes/outline/fill.h"
#include "nodes/outline/run_lengths.h"
#include "nodes/outline/simplify.h"
#include "nodes/outline/trace.h"

namespace kerf::outline {
namespace {

struct Trace {
  static constexpr About about{
      "trace",
      "Makes a polygon, with its holes, of each connected part of a mask or of each label. Points "
      "are corners of pixels, so at a tolerance of 0 the polygons cover exactly their pixels."};
  In<Mask> mask{"mask", "Set on the object. With labels, where it is clear is background.",
                optional};
  In<Labels> labels{"labels", "Labels of any kind, in the place of a mask.", optional};
  In<double> tolerance{"tolerance", "How far an outline may stray from the exact one, in pixels.",
                       0, Range{0}};
  In<int> connectivity{"connectivity",
                       "4 joins pixels across sides, and 8 across corners too. Absent, it is 8 for "
                       "a mask and 4 for labels.",
                       optional, OneOf{"4|8"}};
  In<bool> background{
      "background", "Whether label 0 is background. Turn it off for the labels of clusters.", true};
  Out<Outlines> outline{"outline", "The polygons, in the order of the scan."};
  Out<Index> count{"count", "How many there are."};

  void run(Context& context) {
    if (!mask && !labels) throw Error("there is nothing to outline. Give 'mask' or 'labels'.");
    const std::optional<std::int32_t> skipped = *background ? std::optional(0) : std::nullopt;
    const regions::Runs runs = labels ? regions::Runs(*labels, {skipped, mask.get()}, context)
                                      : regions::Runs(*mask, {skipped}, context);
    const int neighbours = connectivity.as_optional().value_or(labels ? 4 : 8);
    Outlines found = trace(runs, regions::touch_of(neighbours), context);
    count = std::ssize(found.polygons);
    if (!outline.wanted()) return;
    simplify(found, runs, *tolerance, context);
    outline = found;
  }
};

struct Fill {
  static constexpr About about{"fill", "Paints the pixels whose centres lie in a polygon."};
  In<Outlines> outline{"outline", "The polygons, and the size of the picture."};
  Out<Mask> mask{"mask", "Set where the label is not 0."};
  Out<Labels> labels{"labels", "That of the last polygon at every pixel, or else 0."};

  void run(Context& context) {
    const Labels painted = fill(*outline, context);
    labels = painted;
    if (mask.wanted()) mask = Mask(painted, context);
  }
};

struct Bridge {
  static constexpr About about{
      "bridge",
      "Joins each hole to its polygon by a bridge of no width, for formats that have no holes."};
  In<Outlines> given{"outline", "With holes."};
  In<bool> parts{"parts", "Whether all the polygons of a label are joined too.", false};
  Out<Outlines> outline{"outline", "Polygons without holes that cover the same pixels."};

  void run(Context& context) { outline = bridged(*given, *parts, context); }
};

struct EncodeRuns {
  static constexpr About about{"encode_runs",
                               "Gives the run lengths of COCO, the area and the box of a mask, or "
                               "of each label but 0."};
  In<Whole<Labels>> labels{"labels", "Labels or a mask. A mask is one object even if it is empty."};
  Out<RunLengths> runs{"runs", "The objects, from the lowest label up."};

  void run(Context& context) {
    const Field field(labels->value());
    if (field.channels() != 1) throw Error("labels have one channel, not ", field.channels(), ".");
    RunLengths coded = run_lengths(regions::Runs(field, {}, context), context);
    if (coded.objects.empty() && labels->value().type() == Mask::type.name) {
      coded.objects.push_back({1, {field.grid().size()}});
    }
    runs = coded;
  }
};

struct PaintRuns {
  static constexpr About about{"paint_runs", "Paints objects from the run lengths of COCO."};
  In<RunLengths> runs{"runs", "The objects, and the size of the picture."};
  Out<Labels> labels{"labels", "That of the last object at every pixel, or else 0."};

  void run(Context& context) { labels = paint(*runs, context); }
};

struct Writer {
  In<Outlines> outline{"outline", "What to write."};
  Out<Bytes> bytes{"bytes", "The contents of the file."};
};

struct WriteJson : Writer {
  static constexpr About about{"write_json", "Encodes polygons as plain JSON."};

  void run(Context& /*context*/) { bytes = Bytes(as_json(*outline)); }
};

struct WriteSvg : Writer {
  static constexpr About about{"write_svg",
                               "Encodes polygons as SVG: black for a mask, and else a colour for "
                               "each label."};

  void run(Context& /*context*/) { bytes = Bytes(as_svg(*outline)); }
};

}  // namespace

KERF_PLUGIN("outline", KERF_VERSION, Trace, Fill, Bridge, EncodeRuns, PaintRuns, WriteJson,
            WriteSvg)

}  // namespace kerf::outline
