#include "flows/formula_params.h"

#include <fmt/format.h>

#include "core/text.h"
#include "formula/reader.h"

namespace whorl {

void FormulaParams::declare(ParamTable& table, const std::function<bool()>& is_3d) {
  for (int axis = 0; axis < 3; ++axis) {
    const char name = "xyz"[axis];
    table.add_formula(fmt::format("formula.{}", name), velocity[axis], formula::kMostCharacters, formula::check)
        .label(fmt::format("d{}/dt", name))
        .shown_if([this, axis, is_3d] { return trimmed(stream).empty() && (axis < 2 || is_3d()); })
        .help(fmt::format("The velocity along {}, per second, in x y z t r theta a b c.", name));
  }
  table.add_formula("formula.stream", stream, formula::kMostCharacters, formula::check)
      .label("ψ")
      .help("If not empty, a stream function that stands in for them: the velocity is (∂ψ/∂y, −∂ψ/∂x).");
  for (int slider = 0; slider < 3; ++slider) {
    const char name = "abc"[slider];
    table.add(fmt::format("formula.{}", name), sliders[slider])
        .label({&name, 1})
        .range(-1e6, 1e6)
        .slider(-4, 4)
        .help("A slider, for the formula to use.");
  }
  table.add("formula.span", span)
      .range(kLeastSpan, 1e6)
      .slider(0.5, 50)
      .logarithmic()
      .primary()
      .help("The value of y at the top of the stage, and in 3D half of the box's side.");
  table.add("formula.rate", rate)
      .label("Playback rate")
      .range(0, 100)
      .slider(0, 2)
      .unit("×")
      .primary()
      .help("Seconds of the formula that pass in one second of the picture. Its t and the readouts count these.");
  table.add("formula.centre", centre).range(-1e6, 1e6).slider(-30, 30).help("The point in the middle of the picture.");
  table.add("formula.home", home)
      .range(-1e6, 1e6)
      .shown_if([] { return false; })
      .help(
          "The x and y of the centre, and the span, that Reset the view goes back to. The first zoom or pan sets it. "
          "While its span is above 0, a flat picture moves with its axes.");
  table.add("formula.up", up, {"y", "z"}).shown_if(is_3d).help("The axis that points up in 3D.");
}

Graph FormulaParams::graph(const Box& world) const {
  Graph graph{.world_middle = glm::dvec3(world.min + world.max) / 2.0,
              .own_middle = centre,
              .scale = world.size().y / (2.0 * span)};
  if (world.dimensions() == 2) {
    // The stage has y down, and so z away from the eye.
    graph.axes = {{1, 0, 0}, {0, -1, 0}, {0, 0, -1}};
  } else if (up == Up::kZ) {
    graph.axes = {{1, 0, 0}, {0, 0, -1}, {0, 1, 0}};
  }
  return graph;
}

formula::Program FormulaParams::program() const {
  formula::Builder builder;
  std::vector<formula::Term> results;
  if (trimmed(stream).empty()) {
    for (const std::string& component : velocity) results.push_back(formula::read(component, builder));
  } else {
    const formula::Term psi = formula::read(stream, builder);
    results = {builder.derivative(psi, formula::Op::kY), builder.negated(builder.derivative(psi, formula::Op::kX)),
               builder.constant(0), psi};
  }
  return builder.program(std::move(results));
}

std::vector<std::string> FormulaParams::lines(bool is_3d) const {
  std::vector<std::string> lines;
  if (!trimmed(stream).empty()) lines = {"ψ = " + stream, "v = (∂ψ/∂y, −∂ψ/∂x),  so div v = 0 and curl v = −Δψ"};
  if (!lines.empty()) return lines;
  for (int axis = 0; axis < (is_3d ? 3 : 2); ++axis)
    lines.push_back(fmt::format("{} = {}", "uvw"[axis], velocity[axis]));
  lines.emplace_back(is_3d ? "div = ∂u/∂x + ∂v/∂y + ∂w/∂z" : "div = ∂u/∂x + ∂v/∂y");
  lines.emplace_back("curl = ∂v/∂x − ∂u/∂y");
  return lines;
}

}  // namespace whorl
