#include "cli/json.h"

#include <array>
#include <nlohmann/json.hpp>

#include "core/resources.h"
#include "core/text.h"
#include "core/units.h"
#include "modes/registry.h"
#include "scene/presets.h"

namespace whorl {
namespace {

using Json = nlohmann::ordered_json;

std::string line_of(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n'; }

Json figure_json(std::optional<double> figure) { return figure ? Json(*figure) : Json(); }

Json value_json(const Value& value, Param::Kind kind) {
  if (kind == Param::Kind::kInteger) return static_cast<std::int64_t>(std::get<double>(value));
  return std::visit(
      []<typename Held>(const Held& held) {
        if constexpr (std::is_same_v<Held, FileRef>) {
          return Json(held.path());
        } else {
          return Json(held);
        }
      },
      value);
}

Json parameter_json(const Param& row) {
  using Kind = Param::Kind;
  constexpr std::array kKindNames = {"switch", "integer", "number", "vector",  "choice",
                                     "colour", "text",    "path",   "colours", "formula"};
  const Param::Info& info = row.info();
  Json json = {{"key", info.key},
               {"type", kKindNames.at(static_cast<std::size_t>(info.kind))},
               {"default", value_json(row.get(), info.kind)},
               {"label", info.label},
               {"help", info.help}};
  if (info.kind == Kind::kInteger || info.kind == Kind::kNumber || info.kind == Kind::kVector) {
    json["min"] = value_json(info.min, info.kind);
    json["max"] = value_json(info.max, info.kind);
  }
  if (info.kind == Kind::kChoice) json["choices"] = info.choices;
  if (!info.unit.empty()) json["unit"] = info.unit;
  if (info.restarts) json["restarts"] = true;
  return json;
}

}  // namespace

std::string readouts_json(std::int64_t tick, std::size_t particles, const Readouts& readouts) {
  Json json = {{"tick", tick}, {"time", seconds_at(tick)}, {"particles", particles}};
  for (const char* key : {"divergence_rms", "divergence_relative", "clumping"}) json[key] = nullptr;
  for (const Readout& figure : readouts.figures) {
    const std::string key = (figure.view == 0 ? "" : "right_") + std::string(figure.key);
    json[key] = figure_json(figure.value);
    if (figure.expected) json[key + "_expected"] = *figure.expected;
  }
  return line_of(json);
}

std::string field_json(const VectorField& field, const FieldFigures& figures) {
  // By way of its text, so that 0.1 is not printed as 0.10000000149011612.
  const auto point = [](glm::vec3 p) {
    Json coordinates;
    for (int axis = 0; axis < 3; ++axis) coordinates.push_back(figure_json(parse_number(number_text(p[axis]))));
    return coordinates;
  };
  return line_of({{"size", {field.size.x, field.size.y, field.size.z}},
                  {"min", point(field.min)},
                  {"max", point(field.max)},
                  {"speed_max", figures.speed_max},
                  {"speed_mean", figures.speed_mean},
                  {"divergence_relative", figure_json(figures.divergence_relative)},
                  {"meaning", figures.meaning}});
}

std::string doctor_json(std::span<const Check> checks, const std::string& renderer) {
  Json rows = Json::array();
  for (const Check& check : checks) rows.push_back({{"name", check.name}, {"ok", check.ok}, {"detail", check.detail}});
  return line_of({{"ok", all_ok(checks)}, {"renderer", renderer}, {"version", version()}, {"checks", rows}});
}

std::string names_json() {
  return line_of({{"modes", mode_names()}, {"presets", preset_names()}, {"own_presets", own_preset_names()}});
}

std::string devices_json(const std::vector<std::string>& inputs) { return line_of({{"devices", inputs}}); }

std::string parameters_json(const ParamTable& params) {
  Json rows = Json::array();
  for (const Param& row : params.rows()) {
    if (row.exists()) rows.push_back(parameter_json(row));
  }
  return line_of({{"parameters", rows}});
}

}  // namespace whorl
