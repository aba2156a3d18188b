// NIfTI-1 and NIfTI-2 in one file. libnifti2 reads and makes the header; zlib reads the voxels, so
// that one time point is read alone and into the host's memory.
//
// The voxels stay as they are stored: i, j and k are x, y and z.
#pragma once

#include <nifti2_io.h>

#include "nodes/io/stack.h"

namespace kerf::io {

using NiftiImage = std::unique_ptr<nifti_image, void (*)(nifti_image*)>;

// In the order of kerf_dtype.
constexpr std::array datatypes{DT_UNKNOWN, DT_UINT8,  DT_INT8,  DT_UINT16,  DT_INT16,  DT_UINT32,
                               DT_INT32,   DT_UINT64, DT_INT64, DT_FLOAT32, DT_FLOAT64};
// By NIfTI's code for each.
constexpr std::array<std::string_view, 4> units{"", "m", "mm", "um"};

// The two maps from a voxel's indices to the scanner's space, with their codes.
struct Orientation {
  int rank;
  int qform_code;
  int sform_code;
  std::array<double, 4> turn;  // The qform's b, c, d and qfac, which a matrix would round.
  nifti_dmat44 qform;
  nifti_dmat44 sform;
  std::array<double, 3> spacing;  // Along z, y and x, as it was read.
};

std::unique_ptr<Stack> open_nifti(const std::string& path, const Picks& picks);

// NIfTI-1, with gzip if the name says so. Channels other than 8-bit colours are its fifth axis.
std::string encode_nifti(const Hyperstack& stack, std::string_view name, Context& context);

}  // namespace kerf::io
