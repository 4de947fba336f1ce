#pragma once

#include "capture/frame_sink.h"

namespace whorl {

/// Hands the frames to the browser's encoder, in web/film.ts, which downloads the film. An OpenEncoder.
std::unique_ptr<FrameSink> open_page_encoder(const std::filesystem::path& path, const FilmEncoding& encoding);

}  // namespace whorl
