#include "fluid/vortex_particles.h"

#include <glm/geometric.hpp>

namespace whorl {

void VortexParticles::set_capacity(int capacity) {
  capacity_ = capacity;
  if (particles_.size() > capacity_) particles_.erase(particles_.begin(), particles_.end() - capacity);
  particles_.reserve(capacity_);
  whirls_.reserve(capacity_);
  points_.reserve(3 * capacity_);
  velocities_.reserve(3 * capacity_);
}

void VortexParticles::add(const VortexParticle& particle) {
  if (particles_.size() < capacity_) particles_.emplace_back(particle).id = next_id_++;
}

void VortexParticles::advance(const Fluid& fluid, float seconds) {
  for (VortexParticle& particle : particles_) particle.age += seconds;
  std::erase_if(particles_, [](const VortexParticle& particle) { return !(particle.age < particle.lifetime); });

  // Each particle samples the flow half a step on: at its centre, and a cell to either side along its axis.
  const float reach = fluid.cell_size();
  points_.clear();
  for (const VortexParticle& particle : particles_) points_.push_back(particle.position);
  velocities_.resize(3 * particles_.size());
  fluid.sample(points_, velocities_);
  points_.clear();
  for (std::size_t i = 0; i < particles_.size(); ++i) {
    const glm::vec3 middle = particles_[i].position + velocities_[i] * (seconds / 2);
    const float size = glm::length(particles_[i].spin);
    const glm::vec3 along = size > 0 ? particles_[i].spin * (reach / size) : glm::vec3(0);
    points_.insert(points_.end(), {middle, middle + along, middle - along});
  }
  fluid.sample(points_, velocities_);

  for (std::size_t i = 0; i < particles_.size(); ++i) {
    VortexParticle& particle = particles_[i];
    particle.velocity = velocities_[3 * i];
    particle.position += particle.velocity * seconds;
    // Stretching, (ω·∇)u, turns the axis. It would also lengthen it without bound, so the length is kept.
    const float size = glm::length(particle.spin);
    const glm::vec3 stretched =
        particle.spin + (velocities_[3 * i + 1] - velocities_[3 * i + 2]) * (size * seconds / (2 * reach));
    if (const float grown = glm::length(stretched); grown > 0) particle.spin = stretched * (size / grown);
  }
}

// The paper's force is N × ω under a Gaussian, with N the unit vector toward the particle. A whirl is the same with N
// fading to nothing at the centre, where it would jump, and a kernel that truly ends.
void VortexParticles::stir(Fluid& fluid, float seconds) {
  whirls_.clear();
  for (const VortexParticle& particle : particles_) {
    whirls_.push_back(
        {.centre = particle.position, .spin = particle.present_spin() * seconds, .radius = particle.radius});
  }
  fluid.add_whirls(whirls_);
}

}  // namespace whorl
