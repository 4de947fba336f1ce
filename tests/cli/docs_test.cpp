// The manual's commands run, and its links lead somewhere.
#include <regex>

#include "cli/whorl_program.h"
#include "formats/files.h"

namespace whorl {
namespace {

std::vector<std::string> manual_pages() {
  const std::filesystem::path root(WHORL_SOURCE_DIR);
  std::vector<std::string> pages{"README.md", "CHANGELOG.md", "CONTRIBUTING.md"};
  for (const auto& file : std::filesystem::recursive_directory_iterator(root / "docs")) {
    if (file.path().extension() == ".md") pages.push_back(file.path().lexically_relative(root));
  }
  std::sort(pages.begin(), pages.end());
  return pages;
}

class LongManualPage : public WhorlProgram, public testing::WithParamInterface<std::string> {
 protected:
  std::filesystem::path page_ = std::filesystem::path(WHORL_SOURCE_DIR) / GetParam();
  std::string text_ = read_file(page_);
};

INSTANTIATE_TEST_SUITE_P(, LongManualPage, testing::ValuesIn(manual_pages()), [](const auto& page) {
  return std::regex_replace(page.param, std::regex("[^A-Za-z0-9]"), "_");
});

// Blocks marked "sh" run in order in an empty folder. Others, which open a window or take long, are marked otherwise.
TEST_P(LongManualPage, CommandsRunAndLinksLeadSomewhere) {
  std::string script;
  bool in_block = false;
  for (const std::string& line : lines_of(text_)) {
    if (line.starts_with("```")) {
      in_block = line == "```sh";
    } else if (in_block) {
      script += line + "\n";
    }
  }
  const Outcome outcome = run_as_typed(script);
  EXPECT_EQ(outcome.status, 0) << outcome.err;

  const std::regex link(R"(\]\(([^):# ]+)(#[^)]*)?\))");
  for (std::sregex_iterator found(text_.begin(), text_.end(), link), end; found != end; ++found) {
    EXPECT_TRUE(std::filesystem::exists(page_.parent_path() / (*found)[1].str())) << (*found)[1];
  }
}

}  // namespace
}  // namespace whorl
