#include "nodes/io/open.h"

#include <kerf/input_file.h>

#include "nodes/io/codecs/bmp.h"
#include "nodes/io/file_formats.h"
#include "nodes/io/pixels.h"
#include "nodes/io/stack_decoder.h"

namespace kerf::io {
namespace {

// A TIFF with a palette takes two libraries: one looks the colours up, and one leaves the indices.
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

class OneChannel final : public Decoder {
 public:
  OneChannel(std::string path, std::unique_ptr<Decoder> whole, Index channel)
      : path_(std::move(path)), whole_(std::move(whole)), channel_(channel) {
    header = whole_->header;
    header.has_alpha = header.premultiplied = false;
  }

  Array pixels(Context& context) override {
    Array all = whole_->pixels(context);
    if (whole_->header.premultiplied) unpremultiply(all, context);
    const Selection selection = naming(path_, [&] {
      return Selection(all.rank() == 2 ? "yx" : "yxc", {all.shape().begin(), all.shape().end()},
                       {.channel = channel_});
    });
    return in_c_order(selection.view(all, all.strides()), context);
  }

 private:
  std::string path_;
  std::unique_ptr<Decoder> whole_;
  Index channel_;
};

std::unique_ptr<Decoder> picked_from(const std::string& path, std::unique_ptr<Decoder> decoder,
                                     Picks picks) {
  const std::optional<Index> channel = std::exchange(picks.channel, {});
  // A picture has one series, time point and slice. These throw if another is picked.
  naming(path, [&] {
    picked_series(1, picks);
    return Selection("yx", {decoder->header.height, decoder->header.width}, picks);
  });
  if (channel) return std::make_unique<OneChannel>(path, std::move(decoder), *channel);
  return decoder;
}

// These are TIFFs only in form, whose pages are previews.
bool is_camera_raw(const std::string& path) {
  constexpr std::string_view extensions =
      ".3fr .arw .cr2 .dcr .dng .erf .fff .iiq .kdc .mef .mos .nef .nrw .pef .sr2 .srf .srw ";
  const std::string name = lowercase_name(path);
  const std::size_t dot = name.rfind('.');
  return dot != std::string::npos && extensions.find(name.substr(dot) + " ") != std::string::npos;
}

const StackCodec* stack_codec_for(const std::string& path, std::string_view start) {
  using namespace std::string_view_literals;
  for (const std::string_view magic : {"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv}) {
    if (start.starts_with(magic)) return is_camera_raw(path) ? nullptr : &tiff_codec();
  }
  // Gzip, or the header's size, 348 or 540, in either byte order.
  for (const std::string_view magic :
       {"\x1F\x8B"sv, "\x5C\1\0\0"sv, "\0\0\1\x5C"sv, "\x1C\2\0\0"sv, "\0\0\2\x1C"sv}) {
    if (start.starts_with(magic)) return &nifti_codec();
  }
  return nullptr;
}

}  // namespace

std::unique_ptr<Decoder> open_file(const std::string& path, const Picks& picks) {
  InputFile file(path);
  std::string start(std::min<Index>(file.size(), 12), '\0');
  file.read(start.data(), std::ssize(start));
  if (start.starts_with("\xFF\xD8\xFF")) return picked_from(path, jpeg_codec().open(path), picks);
  if (start.starts_with("\x89PNG")) return picked_from(path, png_codec().open(path), picks);
  if (start.starts_with("RIFF") && start.ends_with("WEBP")) {
    return picked_from(path, webp_codec().open(path), picks);
  }
  if (std::unique_ptr<Decoder> bmp = start.starts_with("BM") ? open_plain_bmp(path) : nullptr) {
    return picked_from(path, std::move(bmp), picks);
  }
  std::unique_ptr<Stack> stack = naming(path, [&] {
    const StackCodec* codec = stack_codec_for(path, start);
    return codec != nullptr ? codec->open(path, picks) : nullptr;
  });
  if (stack && stack->model != ColorModel::direct) {
    return picked_from(path, stack_decoder(path, std::move(stack), {}), picks);
  }
  if (stack && !stack->is_photo) return stack_decoder(path, std::move(stack), picks);
  std::unique_ptr<Decoder> decoder = general_codec().open(path);
  if (stack) decoder->header.placement = stack->header.placement;
  if (stack && !stack->axes.empty()) {
    decoder = std::make_unique<WithIndices>(std::move(decoder),
                                            stack_decoder(path, std::move(stack), {}));
  }
  return picked_from(path, std::move(decoder), picks);
}

}  // namespace kerf::io
