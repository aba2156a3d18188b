// A TIFF with a palette takes two libraries: one looks the colours up, and one leaves the indices.
#pragma once

#include "nodes/io/codec.h"

namespace kerf::io {

// The colours of one decoder, with the pixels of another for its indices.
class WithIndices final : public Decoder {
 public:
  WithIndices(std::unique_ptr<Decoder> colors, std::unique_ptr<Decoder> indices)
      : colors_(std::move(colors)), indices_(std::move(indices)) {
    header = colors_->header;
  }

  Array pixels(Context& context) override { return colors_->pixels(context); }
  std::optional<Array> palette_indices(Context& context) override {
    return indices_->pixels(context);
  }

 private:
  std::unique_ptr<Decoder> colors_;
  std::unique_ptr<Decoder> indices_;
};

}  // namespace kerf::io
