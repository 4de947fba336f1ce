#include "formats/svg.h"

#include <fmt/format.h>

#include <cmath>

namespace whorl {
namespace {

std::string path_data(const Drawing::Path& path) {
  const auto rounded = [](float place) { return std::round(100.0 * place) / 100 + 0.0; };
  std::string data;
  for (std::size_t i = 0; i < path.points.size(); ++i) {
    const char verb = i == 0 ? 'M' : i % 3 == 1 ? 'C' : ' ';
    data += fmt::format("{}{} {}", verb, rounded(path.points[i].x), rounded(path.points[i].y));
  }
  return data;
}

}  // namespace

std::string svg_text(const Drawing& drawing) {
  const auto [width, height] = drawing.page;
  const auto length = [&](int pixels) {
    return drawing.dpi ? fmt::format("{:.2f}mm", 25.4 * pixels / *drawing.dpi) : std::to_string(pixels);
  };
  std::string text = fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<svg xmlns=\"http://www.w3.org/2000/svg\" "
      "xmlns:inkscape=\"http://www.inkscape.org/namespaces/inkscape\" width=\"{}\" height=\"{}\" viewBox=\"0 0 {} "
      "{}\">\n",
      length(width), length(height), width, height);
  if (drawing.background)
    text += fmt::format("<rect width=\"{}\" height=\"{}\" fill=\"{}\"/>\n", width, height, drawing.background->text());
  int number = 0;
  for (const auto& [colour, paths, outlines] : drawing.pens) {
    text += fmt::format(
        "<g id=\"pen{0}\" inkscape:groupmode=\"layer\" inkscape:label=\"{0} {1}\" stroke=\"{1}\" "
        "stroke-width=\"{2:.3g}\" "
        "fill=\"none\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n",
        ++number, colour.text(), drawing.line_width);
    for (const Drawing::Path& path : paths) {
      const std::string opacity = path.opacity < 1 ? fmt::format(" stroke-opacity=\"{:.2g}\"", path.opacity) : "";
      text += fmt::format("<path d=\"{}\"{}/>\n", path_data(path), opacity);
    }
    if (!outlines.empty()) {
      text += "<path d=\"";
      for (const Drawing::Path& outline : outlines) text += path_data(outline) + 'Z';
      text += fmt::format("\" fill=\"{}\" fill-rule=\"evenodd\"/>\n", colour.text());
    }
    text += "</g>\n";
  }
  return text + "</svg>\n";
}

std::string summary_of(const Drawing& drawing) {
  std::size_t paths = 0;
  for (const Drawing::Pen& pen : drawing.pens) paths += pen.paths.size() + pen.outlines.size();
  return fmt::format("{} path{} in {} colour{}", paths, paths == 1 ? "" : "s", drawing.pens.size(),
                     drawing.pens.size() == 1 ? "" : "s");
}

}  // namespace whorl
