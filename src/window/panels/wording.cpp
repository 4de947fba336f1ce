// The words that the panel puts in place of parts of keys.
#include <fmt/format.h>

#include <map>

#include "window/panels/controls.h"
#include "window/panels/widgets.h"

namespace whorl::ui {

std::string group_title(const std::string& group) {
  static const std::map<std::string, std::string> kTitles{
      {"domain", "Placing the noise"}, {"drag", "Dragging"},
      {"eddies", "Fixed eddies"},      {"embedded", "Embedded vortices"},
      {"grid", "Spin grid"},           {"overlay", "Overlays"},
      {"picture", "Drawing"},          {"render", "Look"},
      {"sprite", "Your own sprite"},   {"stir", "Stirring"},
      {"vortex", "Vortices"}};
  return kTitles.contains(group) ? kTitles.at(group) : capitalised(group);
}

std::string record_title(const Param::Info& field, const ParamTable& table) {
  const std::string& plural = field.list;
  const std::string singular =
      plural.ends_with("ies") ? plural.substr(0, plural.size() - 3) + "y" : plural.substr(0, plural.size() - 1);
  return fmt::format("{} {} of {}", capitalised(singular), field.record + 1,
                     value_text(table.at(plural + ".count").get()));
}

std::string choice_label(const Param::Info& info, const std::string& choice) {
  // A choice by itself, or after the key in which it means something else.
  static const std::map<std::string, std::string> kLabels{{"2d", "2D"},
                                                          {"3d", "3D"},
                                                          {"channels", "Noise channels"},
                                                          {"curl", "Curl noise"},
                                                          {"gauss-seidel", "Gauss–Seidel"},
                                                          {"maccormack", "MacCormack"},
                                                          {"repaired", "Repaired"},
                                                          {"formula", "Type a formula"},
                                                          {"rk4", "RK4"},
                                                          {"semi-lagrangian", "Semi-Lagrangian"},
                                                          {"taylor-green", "Taylor–Green"},
                                                          {"surface.flow=curl", "Along contours"},
                                                          {"swirl.rule=article", "Above or below"},
                                                          {"swirl.rule=cross", "Cross product"}};
  for (const std::string& name : {info.key + "=" + choice, choice}) {
    if (kLabels.contains(name)) return kLabels.at(name);
  }
  if (info.list == "shapes" && choice == "text") return "Words";
  return capitalised(choice);
}

}  // namespace whorl::ui
