#include "platform/browser.h"

#include <stdexcept>

namespace whorl {

bool in_browser() { return false; }

std::string site_address() { return "http://localhost:8000/"; }

void pick_file(const std::vector<std::string>& /*extensions*/,
               // NOLINTNEXTLINE(performance-unnecessary-value-param): a browser keeps it.
               std::function<void(const std::filesystem::path&)> /*use*/) {
  throw std::logic_error("only a browser has a dialogue of its own");
}

void copy_in_browser(const std::string& /*text*/) {}

bool browser_withholds_context() { return false; }

}  // namespace whorl
