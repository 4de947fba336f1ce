#include <fmt/format.h>

#include "modes/silk/params.h"

namespace whorl::silk {
namespace {

std::string octave_sum(std::string_view name, const NoiseParams& noise) {
  return fmt::format("{} = Σ {:.3g}ⁿ · noise({:.3g}ⁿ · x / {:.3g}, t),  n = 0 … {}", name, noise.persistence,
                     noise.lacunarity, kStageNoiseLength / noise.frequency, noise.octaves - 1);
}

std::string rms_speed(const Params& params) { return fmt::format("RMS speed {:.4g} units/s", params.flow.speed); }

Explanation explain_curl(const Params& params) {
  return {.idea =
              "Strands run along the contours of a noise, never up or down it. What flows into any patch flows out "
              "again, so nothing gathers: that is what makes it look like a fluid.",
          .formulas = {octave_sum(params.is_3d() ? "each part of A" : "ψ", params.flow.noise),
                       params.is_3d() ? "v = curl A" : "v = (∂ψ/∂y, −∂ψ/∂x)",
                       params.is_3d() ? "div curl A = 0" : "div v = ∂²ψ/∂x∂y − ∂²ψ/∂y∂x = 0", rms_speed(params)},
          .to_try = "Press C for noise channels, and watch the strands drain into threads as the clumping climbs.",
          .source = "Bridson, Hourihan and Nordenstam, Curl-Noise for Procedural Fluid Flow, 2007"};
}

Explanation explain_channels(const Params& params) {
  return {.idea =
              "Each part of the velocity is a noise of its own. Nothing makes what flows into a patch flow out "
              "again, so strands drain into sinks and leave bald patches, like blown sand.",
          .formulas = {octave_sum("each channel", params.flow.noise), params.is_3d() ? "v = (a, b, c)" : "v = (a, b)",
                       params.is_3d() ? "div v = ∂a/∂x + ∂b/∂y + ∂c/∂z ≠ 0" : "div v = ∂a/∂x + ∂b/∂y ≠ 0",
                       rms_speed(params)},
          .to_try = "Set the lifetime to 0: with no new strands to hide it, everything ends in a few points.",
          .source = "Perlin, An Image Synthesizer, 1985"};
}

std::string_view idea_of(FluidSetup setup) {
  switch (setup) {
    case FluidSetup::kTaylorGreen: return "These four vortices solve the equations exactly, and fade as exp(−2νk²t).";
    case FluidSetup::kCavity: return "The top wall slides to the right, and the flow settles on a published profile.";
    case FluidSetup::kTunnel: return "A disc in a stream sheds vortices from each side in turn, at a known rate.";
    default: return "Unseen paddles keep it moving.";
  }
}

Explanation explain_fluid(const TankParams& params) {
  return {
      .idea = fmt::format("The strands ride a real fluid. Each tick its velocity carries itself along and spreads by "
                          "viscosity, and then a pressure is found that takes out all its divergence. {}",
                          idea_of(params.setup)),
      .formulas = {fmt::format("∂u/∂t = −(u · grad) u − grad p + ν Δu + f,  ν = {:g}", params.solver.viscosity),
                   fmt::format("div u = 0 on a grid {} cells high", params.solver.resolution)},
      .to_try = "Drag once and let go: the pair of eddies travels on by itself, which no noise does.",
      .source = "Stam, Stable Fluids, 1999; Selle and others, An Unconditionally Stable MacCormack Method, 2008"};
}

Explanation explain_file(const Params& params) {
  return {.idea =
              "The strands follow a vector field file, blended between its samples as a game engine blends them. "
              "Where the field has divergence they gather, here and in the engine.",
          .formulas = {params.field == FieldKind::kRepaired ? "v = file − grad p,  Δp = div file" : "v = file",
                       "played at an " + rms_speed(params)},
          .to_try = "Split the view with the repaired field on the right, and turn on the divergence heat map.",
          .source = "The Helmholtz decomposition, as in Chorin's projection method, 1968"};
}

Explanation explain_formula(const Params& params) {
  return {.idea =
              "The strands follow the field that you type. Its divergence is the rate at which a small patch grows, "
              "and its curl is twice the rate at which that patch spins.",
          .formulas = params.formula.lines(params.is_3d()),
          .to_try = "Press P, and click to pin the probe. Then press Repair, to see the field without its divergence.",
          .source =
              "Maxwell, A Treatise on Electricity and Magnetism, 1873; Helmholtz, On Integrals of the Hydrodynamical "
              "Equations, 1858"};
}

Explanation explain_field(const Params& params) {
  if (params.field == FieldKind::kFormula || (params.field == FieldKind::kRepaired && params.repairs_formula()))
    return explain_formula(params);
  switch (params.field) {
    case FieldKind::kCurl: return explain_curl(params);
    case FieldKind::kChannels: return explain_channels(params);
    case FieldKind::kFluid: return explain_fluid(params.fluid);
    default: return explain_file(params);
  }
}

}  // namespace

Explanation explain(const Params& params) {
  Explanation card = explain_field(params);
  if (params.brushes()) card.idea += " A drag adds bright strands of its own, which no figure counts.";
  if (params.shows_streaks()) card.formulas.emplace_back(kStreakFormula);
  return card;
}

}  // namespace whorl::silk
