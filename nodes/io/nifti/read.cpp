#include <kerf/image.h>
#include <zlib.h>

#include <filesystem>

#include "nodes/io/nifti/codec.h"

namespace kerf::io {
namespace {

// The library would print its complaints.
void stay_quiet() { [[maybe_unused]] static const bool once = (nifti_set_debug_level(0), true); }

// Scripts save masks with the identity for an affine, which says nothing of the body.
std::string facing_of(const nifti_image& image, bool is_companion) {
  if (image.sform_code <= 0 && image.qform_code <= 0) return {};
  const nifti_dmat44& map = image.sform_code > 0 ? image.sto_xyz : image.qto_xyz;
  int i = 0;
  int j = 0;
  int k = 0;
  nifti_dmat44_to_orientation(map, &i, &j, &k);
  if (std::min({i, j, k}) < NIFTI_L2R) return {};
  constexpr std::string_view letters = " RLAPSI";  // By the library's codes.
  const std::string facing{letters[i], letters[j], letters[k]};
  const bool is_at_origin = map.m[0][3] == 0 && map.m[1][3] == 0 && map.m[2][3] == 0;
  return is_companion && is_at_origin && facing == "RAS" ? "" : facing;
}

class NiftiStack final : public Stack {
 public:
  NiftiStack(const std::string& path, bool is_companion)
      : file_(gzopen(path.c_str(), "rb"), gzclose) {
    stay_quiet();
    const NiftiImage image(nifti_image_read(path.c_str(), 0), nifti_image_free);
    if (!image || !file_ || image->iname != path) {
      throw Error("it is not a whole NIfTI file, named .nii or .nii.gz.");
    }
    gzbuffer(file_.get(), 1 << 18);
    describe(*image);
    // Deflate shrinks nothing by more than this.
    const double most = static_cast<double>(std::filesystem::file_size(path)) *
                        (gzdirect(file_.get()) != 0 ? 1 : 1032);
    double bytes = static_cast<double>(size_of(dtype));
    for (const Index length : shape) bytes *= static_cast<double>(length);
    if (bytes > most || std::ranges::min(shape) < 1) throw cut_short();
    start_ = image->iname_offset;
    page_bytes_ = image->nx * image->ny * image->nbyper;
    swapped_ = image->byteorder != nifti_short_order() && size_of(dtype) > 1;
    place(*image);
    header.facing = facing_of(*image, is_companion);
  }

  void read(std::span<const Index> pages, std::byte* to, Context& context) override {
    for (const Index page : pages) {
      context.stop_if_cancelled();
      if (gzseek(file_.get(), start_ + page * page_bytes_, SEEK_SET) < 0 ||
          gzfread(to, page_bytes_, 1, file_.get()) != 1) {
        throw cut_short();
      }
      const auto size = static_cast<int>(size_of(dtype));
      if (swapped_) nifti_swap_Nbytes(page_bytes_ / size, size, to);
      to += page_bytes_;
    }
    // At the end of the voxels, this checks gzip's sum.
    char next = 0;
    int status = Z_OK;
    gzread(file_.get(), &next, 1);
    gzerror(file_.get(), &status);
    if (status != Z_OK) throw cut_short();
  }

 private:
  static Error cut_short() { return Error("it is cut short or damaged."); }

  void describe(const nifti_image& image) {
    axes = "yx";
    shape = {image.ny, image.nx};
    if (image.datatype == DT_RGB24 || image.datatype == DT_RGBA32) {
      axes += 's';
      shape.push_back(image.nbyper);
      header.has_alpha = image.datatype == DT_RGBA32;
    } else {
      const auto* found = std::find(datatypes.begin() + 1, datatypes.end(), image.datatype);
      if (found == datatypes.end())
        throw Error("it holds ", nifti_datatype_string(image.datatype), ". Save it as float32.");
      dtype = static_cast<DType>(found - datatypes.begin());
      if (image.scl_slope != 0) {
        slope = image.scl_slope;
        intercept = image.scl_inter;
      }
    }
    for (Index axis = image.ndim; axis >= 3; --axis) add_outer("...ztcqq"[axis], image.dim[axis]);
    header.white = opaque(dtype);
  }

  void place(const nifti_image& image) {
    Placement& placement = header.placement;
    placement.spacing = {tidy_size(image.dz), tidy_size(image.dy), tidy_size(image.dx)};
    placement.unit = image.xyz_units < std::ssize(units) ? units.at(image.xyz_units) : "";
    placement.interval = image.dt * (image.time_units == NIFTI_UNITS_MSEC   ? 1e-3
                                     : image.time_units == NIFTI_UNITS_USEC ? 1e-6
                                                                            : 1);
    const Orientation orientation{static_cast<int>(image.dim[0]),
                                  image.qform_code,
                                  image.sform_code,
                                  {image.quatern_b, image.quatern_c, image.quatern_d, image.qfac},
                                  image.qto_xyz,
                                  image.sto_xyz,
                                  placement.spacing};
    placement.nifti =
        Value::of_text({reinterpret_cast<const char*>(&orientation), sizeof orientation});
  }

  std::unique_ptr<gzFile_s, int (*)(gzFile)> file_;
  Index start_ = 0;
  Index page_bytes_ = 0;
  bool swapped_ = false;
};

}  // namespace

std::unique_ptr<Stack> open_nifti(const std::string& path, const Picks& picks) {
  picked_series(1, picks);
  return std::make_unique<NiftiStack>(path, picks.is_companion);
}

}  // namespace kerf::io
