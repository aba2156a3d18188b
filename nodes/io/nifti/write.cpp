#include <kerf/dense.h>
#include <libdeflate.h>
#include <zlib.h>

#include "nodes/basic/file_room.h"
#include "nodes/io/deflate/runs.h"
#include "nodes/io/nifti/codec.h"

namespace kerf::io {
namespace {

// Without a source, the axes are those of the scanner, and the first voxel is at its origin.
Orientation orientation_of(const Placement& placement) {
  constexpr nifti_dmat44 identity{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};
  Orientation orientation{2,        0,        NIFTI_XFORM_ALIGNED_ANAT, {0, 0, 0, 1}, identity,
                          identity, {1, 1, 1}};
  if (placement.nifti && placement.nifti.text().size() == sizeof orientation)
    std::memcpy(&orientation, placement.nifti.text().data(), sizeof orientation);
  for (nifti_dmat44* map : {&orientation.qform, &orientation.sform}) {
    for (auto& row : std::span(map->m, 3)) {
      for (int axis = 0; axis < 3; ++axis)
        row[axis] *= placement.spacing[2 - axis] / orientation.spacing[2 - axis];
      row[3] += row[2] * static_cast<double>(placement.first_slice);
    }
  }
  return orientation;
}

std::string header_of(const Hyperstack& stack, int datatype, Index channel_volumes) {
  const Placement& placement = stack.placement;
  const Orientation orientation = orientation_of(placement);
  const Grid& grid = stack.field.grid();
  const Index rank = channel_volumes > 1    ? 5
                     : placement.frames > 0 ? 4
                                            : std::max(grid.rank(), std::min(orientation.rank, 3));
  const std::array<std::int64_t, 8> dims{
      rank, grid.width(), grid.height(), stack.depth(), stack.frames(), channel_volumes, 1, 1};
  if (std::ranges::max(dims) > 32767) throw Error("NIfTI-1 holds 32767 voxels a side. Write .tif.");
  const NiftiImage image(nifti_make_new_nim(dims.data(), datatype, 0), nifti_image_free);
  if (!image) throw std::bad_alloc();
  image->nifti_type = NIFTI_FTYPE_NIFTI1_1;
  image->iname_offset = sizeof(nifti_1_header) + 4;
  image->qform_code = orientation.qform_code;
  image->sform_code = orientation.sform_code;
  image->sto_xyz = orientation.sform;
  image->quatern_b = orientation.turn[0];
  image->quatern_c = orientation.turn[1];
  image->quatern_d = orientation.turn[2];
  image->qfac = orientation.turn[3];
  image->qoffset_x = orientation.qform.m[0][3];
  image->qoffset_y = orientation.qform.m[1][3];
  image->qoffset_z = orientation.qform.m[2][3];
  image->dx = placement.spacing[2];
  image->dy = placement.spacing[1];
  image->dz = placement.spacing[0];
  image->xyz_units =
      static_cast<int>((std::ranges::find(units, placement.unit) - units.begin()) % 4);
  if (placement.frames > 0 && placement.interval > 0) {
    image->dt = placement.interval;
    image->time_units = NIFTI_UNITS_SEC;
  }
  if (channel_volumes > 1) image->intent_code = NIFTI_INTENT_VECTOR;
  nifti_1_header header{};
  nifti_convert_nim2n1hdr(image.get(), &header);
  // Four zeros say that no extensions follow.
  return std::string(reinterpret_cast<const char*>(&header), sizeof header) + std::string(4, '\0');
}

// NIfTI has no predictor, so unless the voxels are long runs, they need zlib's search for matches.
std::string deflate_voxels(std::span<const std::uint8_t> plain, Index voxel) {
  std::string piece = deflate_piece(plain, voxel);
  if (16 * piece.size() < plain.size()) return piece;
  z_stream stream{.next_in = plain.data(), .avail_in = static_cast<uInt>(plain.size())};
  if (deflateInit2(&stream, 1, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY) != Z_OK)
    throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_stream*)> owner(&stream, deflateEnd);
  piece.resize(deflateBound(&stream, plain.size()) + 16);
  stream.next_out = reinterpret_cast<Bytef*>(piece.data());
  stream.avail_out = static_cast<uInt>(piece.size());
  deflate(&stream, Z_SYNC_FLUSH);
  return piece.substr(0, stream.total_out);
}

// One gzip member, whose pieces are deflated in parallel. A voxel has so many bytes.
std::string gzipped(const std::string& plain, Index voxel, Context& context) {
  const auto* first = reinterpret_cast<const std::uint8_t*>(plain.data());
  std::string bytes = context.reduce(
      std::ssize(plain), 4 * piece_size, std::string("\x1F\x8B\x08\0\0\0\0\0\0\xFF", 10),
      [&](Index begin, Index end) {
        return deflate_voxels({first + begin, first + end}, voxel);
      },
      [](std::string& all, const std::string& piece) { all += piece; });
  bytes += deflate_end;
  const std::size_t sum = libdeflate_crc32(0, first, plain.size());
  for (const std::size_t word : {sum, plain.size()}) {
    for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(word >> shift);
  }
  return bytes;
}

}  // namespace

std::string encode_nifti(const Hyperstack& stack, std::string_view name, Context& context) {
  const Field& field = stack.field;
  const Grid& grid = field.grid();
  const DType dtype = field.data().dtype();
  const bool is_color = dtype == KERF_UINT8 && field.channels() == (stack.has_alpha ? 4 : 3);
  if (stack.has_alpha && !is_color) throw Error("NIfTI has alpha only in 8-bit RGBA. Write .tif.");
  const Index volumes = is_color ? 1 : field.channels();
  const Index voxel = field.pixel_stride() / volumes;
  std::string bytes = header_of(
      stack, is_color ? (stack.has_alpha ? DT_RGBA32 : DT_RGB24) : datatypes.at(dtype), volumes);
  const std::size_t start = bytes.size();
  reserve_for_file(bytes, start + volumes * grid.size() * voxel);
  bytes.resize(start + volumes * grid.size() * voxel);
  auto* voxels = reinterpret_cast<std::byte*>(bytes.data() + start);
  context.for_rows(grid, [&](Index row) {
    for (Index c = 0; c < volumes; ++c) {
      copy_items(field.row_bytes(row) + c * voxel, field.pixel_stride(),
                 voxels + (c * grid.rows() + row) * grid.width() * voxel, voxel, grid.width(),
                 voxel);
    }
  });
  return name.ends_with(".gz") ? gzipped(bytes, voxel, context) : std::move(bytes);
}

extern "C"
    [[gnu::visibility("default")]] const StackCodec kerf_nifti_module{open_nifti, encode_nifti};

}  // namespace kerf::io
