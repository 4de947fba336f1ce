#include "flows/formula_flow.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <numeric>
#include <utility>

#include "core/text.h"
#include "core/units.h"
#include "fluid/repair.h"

namespace whorl {
namespace {

/// In the world's units a second. Squares and slopes of anything slower are within a float's range.
constexpr double kLargestValue = 1e12;
/// Samples of a repair along y, without a margin of this many on each side.
constexpr int kRepairRows = 72, kRepairRows3d = 20, kRepairMargin = 4;

/// Catmull–Rom: the weights of the four samples around a place that is `u` past the second.
glm::vec4 cubic_weights(float u) {
  return glm::vec4(((2 - u) * u - 1) * u, (3 * u - 5) * u * u + 2, ((4 - 3 * u) * u + 1) * u, (u - 1) * u * u) / 2.0f;
}

}  // namespace

void FormulaFlow::update(const FormulaParams& params, const World& world, double seconds, const Pushes& pushes,
                         bool repaired) {
  pushes_ = pushes;
  const bool same_world = world.bounds.min == scales_.reach.min && world.bounds.max == scales_.reach.max;
  if (program_ && params == params_ && same_world && (seconds == uniforms_[0] || !program_->uses(formula::Op::kT)))
    return;
  if (!program_ || params.velocity != params_.velocity || params.stream != params_.stream)
    program_ = std::make_shared<const formula::Program>(params.program());
  params_ = params;
  uniforms_ = {seconds, params.sliders[0], params.sliders[1], params.sliders[2]};
  graph_ = params.graph(world.bounds);
  scales_ = {.reach = world.bounds, .pace = params.rate, .probe_step = world.unit / 4, .has_gaps = true};
  fastest_ = kLongestStride * world.unit / (kTickSeconds * std::max(params.rate, 1e-6f));
  divergent_.rest.clear();
  if (repaired) find_divergent_part();
  update_statistics();
}

// The root mean square of the slower nine tenths, so that a singularity does not set the picture's exposure.
void FormulaFlow::update_statistics() {
  const Pushes pushes = std::exchange(pushes_, {});
  Batch found{};
  Scalars squares, psi;
  velocity(scattered_batch(scales_.reach), kBatch, found);
  find_psi(scattered_batch(scales_.reach), kBatch, psi.data());
  pushes_ = pushes;
  for (std::size_t i = 0; i < kBatch; ++i) squares[i] = glm::dot(found.get(i), found.get(i));
  std::ranges::sort(squares);
  constexpr std::size_t kSlower = kBatch * 9 / 10;
  scales_.speed = std::sqrt(std::accumulate(squares.begin(), squares.begin() + kSlower, 0.0f) / kSlower);
  std::ranges::sort(psi);
  psi_spread_ = (psi[kSlower] - psi[kBatch - kSlower]) / 2.5f;
  if (psi_spread_ < 0.01f * scales_.speed * scales_.reach.size().y) psi_spread_ = 0;
}

// ψ(p) = ∫ vx dy − vy dx,  along the ray from the middle to p
// The ray starts a little way out, past the singularity that many fields have there.
void FormulaFlow::find_psi(ConstVectors points, std::size_t count, float* psi) const {
  std::fill_n(psi, count, 0.0f);
  if (scales_.reach.dimensions() == 3) return;
  constexpr int kPieces = 8;
  const glm::vec3 middle(graph_.world_middle);
  Batch at{}, piece{}, found{};
  for (std::size_t i = 0; i < count; ++i) {
    const glm::vec3 ray = glm::vec3(points[0][i], points[1][i], 0) - middle;
    const glm::vec3 start = ray * (scales_.reach.size().y / 20 / std::max(glm::length(ray), 1e-3f));
    piece.set(i, (ray - start) / float{kPieces});
    at.set(i, middle + start - piece.get(i) / 2.0f);
  }
  for (int step = 0; step < kPieces; ++step) {
    for (std::size_t i = 0; i < count; ++i) at.set(i, at.get(i) + piece.get(i));
    velocity(at, count, found);
    for (std::size_t i = 0; i < count; ++i) psi[i] += glm::cross(found.get(i), piece.get(i)).z;
  }
}

void FormulaFlow::stream_function(ConstVectors points, std::size_t count, float* psi) const {
  find_psi(points, count, psi);
  if (scales_.reach.dimensions() == 3) return;
  for (std::size_t i = 0; i < count; ++i) {
    const glm::vec2 ray = glm::vec2(points[0][i], points[1][i]) - glm::vec2(graph_.world_middle);
    // For a purely radial field the integral is 0. Its streamlines are rays, so any function of direction serves as ψ.
    psi[i] = psi_spread_ > 0 ? psi[i] / psi_spread_ : (1.6f * ray.x + 0.9f * ray.y) / std::max(glm::length(ray), 1e-3f);
  }
}

void FormulaFlow::typed_velocity(ConstVectors points, std::size_t count, Vectors velocities) const {
  const int axes = scales_.reach.dimensions();
  std::array<std::array<double, kBatch>, 3> own;
  std::array<std::array<double, kBatch>, 4> found;
  for (std::size_t i = 0; i < count; ++i) {
    const glm::dvec3 point = graph_.own_point({points[0][i], points[1][i], axes == 3 ? points[2][i] : 0});
    for (int axis = 0; axis < 3; ++axis) own[axis][i] = point[axis];
  }
  const bool from_stream = !trimmed(params_.stream).empty();
  const std::array results{found[0].data(), found[1].data(), found[2].data(), found[3].data()};
  program_->run({own[0].data(), own[1].data(), own[2].data()}, count, uniforms_,
                std::span(results).first(from_stream ? 4 : axes));
  for (std::size_t i = 0; i < count; ++i) {
    const glm::dvec3 value = graph_.world_vector({found[0][i], found[1][i], axes == 3 ? found[2][i] : 0});
    const double size = std::abs(value.x) + std::abs(value.y) + std::abs(value.z);
    const bool has_value = size < kLargestValue && (!from_stream || std::isfinite(found[3][i]));
    // Tiny values become 0, because arithmetic on denormal floats is slow.
    for (int axis = 0; axis < axes; ++axis)
      velocities[axis][i] = !has_value ? NAN : std::abs(value[axis]) < 1e-15 ? 0 : static_cast<float>(value[axis]);
  }
  for (int axis = 0; axis < axes; ++axis) std::fill(velocities[axis] + count, velocities[axis] + padded(count), 0.0f);
}

void FormulaFlow::exact_velocity(ConstVectors points, std::size_t count, Vectors velocities) const {
  const int axes = scales_.reach.dimensions();
  typed_velocity(points, count, velocities);
  for (std::size_t i = 0; i < count && !divergent_.rest.empty(); ++i) {
    const glm::vec3 point(points[0][i], points[1][i], axes == 3 ? points[2][i] : 0);
    const glm::dvec3 part =
        divergent_.spreading * (glm::dvec3(point) - graph_.world_middle) + glm::dvec3(divergent_.rest_at(point));
    for (int axis = 0; axis < axes; ++axis) velocities[axis][i] = static_cast<float>(velocities[axis][i] - part[axis]);
  }
  // The formula is played back at `pace`, so the pushes are divided by it to keep their speed on screen.
  if (pushes_.count > 0)
    add_pushes(points, count, axes, pushes_, 1 / std::max(scales_.pace, 1e-3f), {}, {.velocity = velocities});
}

void FormulaFlow::velocity(ConstVectors points, std::size_t count, Vectors velocities) const {
  exact_velocity(points, count, velocities);
  const Vectors found(velocities[0], velocities[1], scales_.reach.dimensions() == 3 ? velocities[2] : nullptr);
  for (std::size_t i = 0; i < count; ++i) {
    const float speed = glm::length(found.get(i));
    if (!(speed <= fastest_)) found.set(i, std::isfinite(speed) ? found.get(i) * (fastest_ / speed) : glm::vec3(0));
  }
}

glm::vec3 FormulaFlow::Divergent::rest_at(glm::vec3 point) const {
  if (!std::isfinite(point.x + point.y + point.z)) return glm::vec3(0);
  const bool flat = size.z == 1;
  const glm::vec3 place =
      glm::clamp((point - corner) * per_unit, glm::vec3(1), glm::max(glm::vec3(size) - 2.001f, 1.0f));
  const glm::ivec3 second(place);
  const glm::vec3 past = place - glm::vec3(second);
  const glm::vec4 across = cubic_weights(past.x), down = cubic_weights(past.y),
                  deep = flat ? glm::vec4(1) : cubic_weights(past.z);
  glm::vec3 sum(0);
  for (int z = 0; z < (flat ? 1 : 4); ++z) {
    for (int y = 0; y < 4; ++y) {
      const glm::vec3* row = &rest[((second.z - 1 + z) * size.y + second.y - 1 + y) * size.x + second.x - 1];
      sum += (row[0] * across.x + row[1] * across.y + row[2] * across.z + row[3] * across.w) * (down[y] * deep[z]);
    }
  }
  return sum;
}

// Helmholtz:  v = w + grad p,  with div w = 0, and so  Δp = div v
// That leaves p free by any harmonic function. The median divergence d is taken as an even spreading from the middle,
// grad p = d x / n in n dimensions, so that a source leaves nothing and a spiral its circle. The rest of p is 0 on a
// box just beyond the world.
void FormulaFlow::find_divergent_part() {
  const Box& box = scales_.reach;
  const int axes = box.dimensions();
  const float cell =
      std::max(box.size().y / static_cast<float>(axes == 2 ? kRepairRows : kRepairRows3d), box.size().x / 256);
  VectorField field{.size = glm::ivec3(glm::ceil(box.size() / (2 * cell))) * 2 + 2 * kRepairMargin};
  if (axes == 2) field.size.z = 1;
  const glm::vec3 middle(graph_.world_middle), half = glm::vec3(field.size - 1) * (cell / 2);
  field.min = middle - half;
  field.max = middle + half;
  const int samples = field.size.x * field.size.y * field.size.z;
  std::vector<glm::vec3> points(samples);
  for (int i = 0; i < samples; ++i)
    points[i] = field.position(i % field.size.x, i / field.size.x % field.size.y, i / field.size.x / field.size.y);
  field.vectors.resize(points.size());
  sample_in_batches([this](ConstVectors at, std::size_t count, Vectors out) { typed_velocity(at, count, out); }, points,
                    field.vectors);
  std::ranges::replace_if(
      field.vectors, [](glm::vec3 one) { return std::isnan(one.x); }, glm::vec3(0));

  const std::array<std::size_t, 3> strides{1, field.index(0, 1, 0), field.index(0, 0, 1)};
  std::vector<double> divergences;
  for (std::size_t i = strides[axes - 1]; i + strides[axes - 1] < points.size(); ++i) {
    double sum = 0;
    for (int axis = 0; axis < axes; ++axis)
      sum += double{field.vectors[i + strides[axis]][axis]} - field.vectors[i - strides[axis]][axis];
    divergences.push_back(sum / (2 * cell));
  }
  const auto median = divergences.begin() + std::ssize(divergences) / 2;
  std::ranges::nth_element(divergences, median);
  const double spreading = *median / axes;
  for (std::size_t i = 0; i < points.size(); ++i)
    field.vectors[i] -= glm::vec3(spreading * glm::dvec3(points[i] - middle));

  divergent_ = {spreading, field.size, field.min, glm::vec3(1 / cell), {field.vectors.begin(), field.vectors.end()}};
  if (relative_divergence(field).value_or(0) > kSoundDivergence / 20) remove_divergence(field);
  for (std::size_t i = 0; i < points.size(); ++i) divergent_.rest[i] -= field.vectors[i];
}

void FormulaFlow::measure(Readouts& readouts, int view) const {
  const auto sampler = [this](std::span<const glm::vec3> points, std::span<glm::vec3> found) {
    sample_with_gaps(points, found);
  };
  const Batch points = scattered_batch(scales_.reach);
  double divergence = 0, curl = 0, used = 0, too_fast = 0;
  for (std::size_t i = 0; i < kBatch / 2; ++i) {
    // In pairs about the middle, so that the mean of an odd function is 0.
    for (const glm::vec3 point : {points.get(i), 2.0f * glm::vec3(graph_.world_middle) - points.get(i)}) {
      const LocalFlow here = local_flow(sampler, point, scales_.probe_step, scales_.reach.dimensions());
      if (!here.known()) continue;
      divergence += here.divergence();
      curl += glm::dot(here.curl(), graph_.axes[2]);
      too_fast += glm::length(here.velocity) > fastest_ ? 1 : 0;
      used += 1;
    }
  }
  for (Readout& figure : readouts.figures) {
    if (figure.view != view || figure.key != "divergence_rms") continue;
    // Smaller values are rounding errors, which a student could mistake for real divergence.
    figure.resolution = kSlopeResolution;
    if (used == 0) figure.value.reset();
  }
  const auto mean = [used](double sum) { return used > 0 ? std::optional(sum / used) : std::nullopt; };
  readouts.add(
      {.key = "divergence_mean",
       .label = "Mean divergence",
       .unit = "1/s",
       .meaning = "Above 0 the field spreads things, as a source does. Below 0 it gathers them, as a sink does.",
       .value = mean(divergence),
       .view = view,
       .resolution = kSlopeResolution});
  readouts.add({.key = "curl_mean",
                .label = "Mean curl",
                .unit = "1/s",
                .meaning = "Twice the rate at which a paddle wheel would turn about z. Above 0 is anticlockwise.",
                .value = mean(curl),
                .view = view,
                .resolution = kSlopeResolution});
  if (view > 0) return;
  if (used == 0) readouts.notes.emplace_back("All over the picture, the formula has no value or too large a one.");
  if (too_fast > kBatch / 8.0)
    readouts.notes.emplace_back(
        "Parts of the field are too fast to draw. Divide the formula by a number, or lower its playback rate.");
}

}  // namespace whorl
