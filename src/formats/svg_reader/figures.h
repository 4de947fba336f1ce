#pragma once

#include "formats/svg_reader/scope.h"

// The outlines of SVG's paths and basic shapes, in an element's own units.
namespace whorl::svg_reader {

Outline rounded_box(Point corner, Point size, Point radii);

/// For a path, polygon, polyline, line, rect, circle or ellipse.
Outline outline_of(const Scope& scope);

}  // namespace whorl::svg_reader
