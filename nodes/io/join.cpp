#include "nodes/io/join.h"

#include <kerf/dense.h>

#include <algorithm>

#include "nodes/basic/with_fields.h"
#include "nodes/io/placement.h"

namespace kerf::io {
namespace {

Grid joined_grid(const Grid& part, Index count, bool along_time) {
  const Shape shape{count * part.depth(), part.height(), part.width()};
  Placement placement = Placement::of(part);
  placement.frames = along_time ? count : 0;
  placement.flat_frames = along_time && part.rank() == 2;
  return Grid(shape, {placement.spacing.begin(), placement.spacing.end()}, {},
              with_fields(part.file(), "file", {{"placement", placement.value(shape)}}));
}

}  // namespace

Value joined(const std::vector<Value>& parts, bool along_time, Context& context) {
  if (parts.empty()) throw Error("there is nothing to join.");
  const Field first(parts[0]);
  const Array& data = first.data();
  if (first.grid().rank() != 2 && !(along_time && first.grid().rank() == 3)) {
    throw Error(along_time ? "a time point is a picture or a volume" : "a slice is a picture",
                ", but this is ", first.grid().size_text(), ".");
  }
  const Grid grid = joined_grid(first.grid(), std::ssize(parts), along_time);
  Shape shape = grid.shape();
  if (first.channels() > 1) shape.push_back(first.channels());
  Array out = context.allocate(data.dtype(), shape);
  std::byte* to = out.data<std::byte>();
  for (const Value& part : parts) {
    const Array own(part);
    if (own.dtype() != data.dtype() || !std::ranges::equal(own.shape(), data.shape())) {
      throw Error("the parts of a stack must be alike, but one is ", name_of(data.dtype()), " ",
                  data.shape_text(), " and another ", name_of(own.dtype()), " ", own.shape_text(),
                  ".");
    }
    copy_dense(own, to, context);
    to += own.size() * size_of(own.dtype());
  }
  return with_fields(parts[0], parts[0].type(), {{"grid", grid.value()}, {"data", out.value()}});
}

}  // namespace kerf::io
