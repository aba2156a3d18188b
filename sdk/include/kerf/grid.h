// Where the samples of a value lie: a table (rank 1), a picture (2) or a volume (3).
#pragma once

#include <kerf/array.h>

namespace kerf {

class Grid {
 public:
  static constexpr Type type{"grid", "The shape, spacing and origin of a picture or volume."};

  // `shape`, `spacing` and `origin` are in NumPy's order: z, y, x. `file` is a reader's record of
  // the file's `name` and of metadata, which only writers may look at.
  explicit Grid(const Shape& shape, std::vector<double> spacing = {},
                std::vector<double> origin = {}, Value file = {})
      : Grid(Value::record(type.name, {{"shape", Array::of(shape).value()},
                                       {"spacing", per_axis(std::move(spacing), shape.size(), 1)},
                                       {"origin", per_axis(std::move(origin), shape.size(), 0)},
                                       {"file", std::move(file)}})) {}
  static Grid table(Index samples) { return Grid(Shape{samples}); }
  static Grid picture(Index width, Index height) { return Grid(Shape{height, width}); }
  static Grid volume(Index width, Index height, Index depth) {
    return Grid(Shape{depth, height, width});
  }

  explicit Grid(Value value) : value_(std::move(value)) {
    const Array shape(value_["shape"]);
    rank_ = static_cast<int>(shape.size());
    if (rank_ < 1 || rank_ > 3) throw Error("a grid has 1, 2 or 3 axes, not ", shape.size(), ".");
    shape.copy_to(&lengths_[3 - rank_]);
    for (const Index length : lengths_) {
      if (length < 0) throw Error("a grid cannot have an axis of ", length, " samples.");
    }
  }
  static Grid from(const Value& value, Context& /*context*/) { return Grid(value); }
  const Value& value() const { return value_; }

  int rank() const { return rank_; }
  Index width() const { return lengths_[2]; }
  Index height() const { return lengths_[1]; }
  Index depth() const { return lengths_[0]; }
  std::array<Index, 3> extent() const { return {width(), height(), depth()}; }
  // Rows run along x, and are numbered through the slices: row z * height + y.
  Index rows() const { return depth() * height(); }
  Index size() const { return rows() * width(); }
  Shape shape() const { return {lengths_.end() - rank_, lengths_.end()}; }
  std::vector<double> spacing() const { return Array(value_["spacing"]).to_vector<double>(); }
  std::vector<double> origin() const { return Array(value_["origin"]).to_vector<double>(); }
  Value file() const { return value_.find("file"); }

  bool same_shape(const Grid& other) const {
    return rank_ == other.rank_ && lengths_ == other.lengths_;
  }

  // For messages: "640x480", "pixel 17,4", and the file's name or else `role`.
  std::string size_text() const {
    if (rank_ == 1) return concat(width(), " samples");
    return concat(width(), "x", height(), rank_ == 3 ? concat("x", depth()) : "");
  }
  std::string pixel_text(Index x, Index row) const {
    if (rank_ == 1) return concat("sample ", x);
    if (rank_ == 2) return concat("pixel ", x, ",", row);
    return concat("voxel ", x, ",", row % height(), ",", row / height());
  }
  std::string name(std::string_view role) const {
    const Value file_name = file().find("name");
    return std::string(file_name ? file_name.text() : role);
  }

 private:
  static Value per_axis(std::vector<double> numbers, std::size_t rank, double fallback) {
    if (numbers.empty()) numbers.assign(rank, fallback);
    return Array::of(std::move(numbers), {static_cast<Index>(rank)}).value();
  }

  Value value_;
  int rank_ = 0;
  std::array<Index, 3> lengths_{1, 1, 1};  // Along z, y and x.
};

// Also throws if their files say that their axes point different ways.
// The roles are the inputs' names:  require_same_shape(seeds.grid(), "seeds", grid, "image").
inline void require_same_shape(const Grid& a, std::string_view role_a, const Grid& b,
                               std::string_view role_b) {
  const Value facing_a = a.file().find("facing");
  const Value facing_b = b.file().find("facing");
  const bool is_turned = facing_a && facing_b && facing_a.text() != facing_b.text();
  if (a.same_shape(b) && !is_turned) return;
  const auto describe = [](const Grid& grid, std::string_view role) {
    const std::string file = grid.name("");
    return concat("'", role, "' ", file.empty() ? "" : "(" + file + ") ", "is ");
  };
  if (is_turned) {
    throw Error(describe(a, role_a), "stored as ", facing_a.text(), ", but ", describe(b, role_b),
                "stored as ", facing_b.text(), ". Reorient one, so that their voxels match.");
  }
  throw Error(describe(a, role_a), a.size_text(), ", but ", describe(b, role_b), b.size_text(),
              ". They must be the same size.");
}

}  // namespace kerf
