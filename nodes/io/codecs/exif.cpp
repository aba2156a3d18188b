#include "nodes/io/codecs/exif.h"

#include <kerf/error.h>
#include <libexif/exif-data.h>

#include <memory>

namespace kerf::io {

int exif_orientation(std::string_view data) {
  const std::string block = concat(exif_signature, data);
  const std::unique_ptr<ExifData, void (*)(ExifData*)> exif(
      exif_data_new_from_data(reinterpret_cast<const unsigned char*>(block.data()), block.size()),
      exif_data_unref);
  if (!exif) throw std::bad_alloc();
  const ExifEntry* entry = exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
  if (entry == nullptr || entry->size < exif_format_get_size(entry->format)) return 1;
  const ExifByteOrder order = exif_data_get_byte_order(exif.get());
  const ExifLong stated = entry->format == EXIF_FORMAT_SHORT  ? exif_get_short(entry->data, order)
                          : entry->format == EXIF_FORMAT_LONG ? exif_get_long(entry->data, order)
                                                              : 1;
  return stated >= 1 && stated <= 8 ? static_cast<int>(stated) : 1;
}

}  // namespace kerf::io
