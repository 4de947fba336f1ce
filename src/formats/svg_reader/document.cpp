#include "formats/svg_reader/document.h"

#include <expat.h>
#include <fmt/format.h>

#include <algorithm>
#include <exception>
#include <memory>
#include <numeric>
#include <tuple>

#include "core/colour.h"
#include "core/error.h"
#include "core/text.h"

namespace whorl::svg_reader {
namespace {

constexpr std::string_view kSpaces = " \t\r\n";
/// Of attributes and styles together. Entities and style sheets can make far more of them than the file holds.
constexpr std::size_t kMostValueBytes = 64 << 20;

[[noreturn]] void refuse_other_file() {
  throw InputError("", "it refers to another file, which Whorl never reads; export it as a PNG");
}

void set_value(Element& element, std::string_view key, std::string_view value, std::size_t& bytes) {
  constexpr std::size_t kBytesOfAnEntry = 64;
  bytes += kBytesOfAnEntry + key.size() + value.size();
  if (bytes > kMostValueBytes) refuse_as_too_detailed();
  element.values.insert_or_assign(std::string(key), std::string(trimmed(value)));
}

/// Expat reads no external entity or DTD unless it is given a handler for them, and it is given none.
class XmlReader {
 public:
  XmlReader(std::deque<Element>& elements, std::size_t& bytes) : elements_(elements), bytes_(bytes) {
    if (!parser_) throw std::bad_alloc();
    XML_SetUserData(parser_.get(), this);
    XML_SetBillionLaughsAttackProtectionMaximumAmplification(parser_.get(), 2);
    XML_SetElementHandler(parser_.get(), call<&XmlReader::open>, call<&XmlReader::close>);
    XML_SetCharacterDataHandler(parser_.get(), call<&XmlReader::add_text>);
    XML_SetEntityDeclHandler(parser_.get(), call<&XmlReader::check_entity>);
    XML_SetProcessingInstructionHandler(parser_.get(), call<&XmlReader::check_instruction>);
    XML_SetUnknownEncodingHandler(parser_.get(), read_as_latin_1, nullptr);
  }

  void read(std::string_view xml) {
    const auto status = XML_Parse(parser_.get(), xml.data(), static_cast<int>(xml.size()), XML_TRUE);
    if (failure_) std::rethrow_exception(failure_);
    if (status == XML_STATUS_OK) return;
    const XML_Error error = XML_GetErrorCode(parser_.get());
    if (error == XML_ERROR_AMPLIFICATION_LIMIT_BREACH) refuse_as_too_detailed();
    throw InputError(fmt::format("line {}", line()), fmt::format("the SVG is damaged: {}", XML_ErrorString(error)));
  }

 private:
  /// An exception must not pass through Expat, which is C.
  template <auto Member, typename... Arguments>
  static void call(void* user, Arguments... arguments) {
    auto& reader = *static_cast<XmlReader*>(user);
    try {
      if (!reader.failure_) (reader.*Member)(arguments...);
    } catch (...) {
      reader.failure_ = std::current_exception();
      XML_StopParser(reader.parser_.get(), XML_FALSE);
    }
  }

  /// For the likes of windows-1252. All that is drawn is written in ASCII.
  static int read_as_latin_1(void* /*user*/, const char* /*name*/, XML_Encoding* encoding) {
    std::iota(std::begin(encoding->map), std::end(encoding->map), 0);
    return XML_STATUS_OK;
  }

  [[nodiscard]] int line() const { return static_cast<int>(XML_GetCurrentLineNumber(parser_.get())); }

  void open(std::string_view name, const char** attributes) {
    if (++depth_ > kDeepestNesting)
      throw InputError("", fmt::format("its elements nest more than {} deep; export it as a PNG", kDeepestNesting));
    if (elements_.size() == kMostElements) refuse_as_too_detailed();
    if (name.starts_with("svg:")) name.remove_prefix(4);
    Element& element = elements_.emplace_back(Element{.name = std::string(name), .line = line(), .parent = open_});
    if (open_ != nullptr) open_->children.push_back(&element);
    open_ = &element;
    for (; *attributes != nullptr; attributes += 2) {
      const std::string_view key = attributes[0];
      set_value(element, key.ends_with(":href") ? "href" : key, attributes[1], bytes_);
    }
  }

  void close(const char* /*name*/) {
    --depth_;
    if (open_->parent != nullptr && open_->parent->text.empty()) open_->parent->text = open_->text.substr(0, 80);
    open_ = open_->parent;
  }

  void add_text(const char* start, int length) {
    const std::string_view text(start, length);
    if (open_->name == "style") open_->text += text;
    if (open_->text.empty()) open_->text = trimmed(text);
  }

  /// Illustrator declares plain entities. Nested ones are refused, as they allow a "billion laughs" attack.
  void check_entity(const char* /*name*/, int /*in_dtd*/, const char* value, int length, const char* /*base*/,
                    const char* /*system_id*/, const char* /*public_id*/, const char* /*notation*/) {
    if (value == nullptr) refuse_other_file();
    if (std::string_view(value, length).find('&') != std::string_view::npos)
      refuse_feature("an entity that is made of other entities");
  }

  void check_instruction(std::string_view target, const char* /*data*/) {
    if (target == "xml-stylesheet") refuse_other_file();
  }

  std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser_{XML_ParserCreate(nullptr), XML_ParserFree};
  std::deque<Element>& elements_;
  std::size_t& bytes_;
  Element* open_ = nullptr;
  int depth_ = 0;
  std::exception_ptr failure_;
};

/// The part of CSS that drawing programs write: selectors of names, classes and ids, and of their descendants.
class StyleSheet {
 public:
  explicit StyleSheet(std::string_view css) : css_(without_css_comments(css)) {
    for (std::string_view rest = trimmed(css_); !rest.empty(); rest = trimmed(rest)) {
      if (rest.starts_with("@import")) refuse_other_file();
      const std::string_view head = rest.substr(0, rest.find_first_of("{;"));
      std::size_t end = head.size();
      for (int depth = 0; end < rest.size(); ++end) {
        depth += static_cast<int>(rest[end] == '{') - static_cast<int>(rest[end] == '}');
        if (depth == 0) break;
      }
      // Fonts, animations and the rules for a dark theme or for print play no part in the picture.
      if (head.starts_with('@')) {
        const auto has = [&](std::string_view word) { return head.find(word) != std::string_view::npos; };
        if (!has("font-face") && !has("keyframes") && !has("charset") && !has("namespace") && !has("dark") &&
            !has("print") && !has("motion"))
          refuse_feature("the style rule " + in_quotes(trimmed(head)));
      } else if (end > head.size()) {
        for (const std::string_view selector : words_of(head, ","))
          add_rule(trimmed(selector), rest.substr(head.size() + 1, end - head.size() - 1));
      }
      rest.remove_prefix(std::min(end + 1, rest.size()));
    }
    std::ranges::stable_sort(rules_, {}, &Rule::specificity);
    for (std::size_t i = 0; i < rules_.size(); ++i) rules_by_part_[first_part_of(rules_[i].steps.back())].push_back(i);
  }

  void apply(Element& element, std::size_t& bytes) {
    const std::string own = without_css_comments(element.value("style"));
    std::vector<std::string_view> blocks;
    for (const std::size_t rule : rules_to_try(element)) {
      if (matches(rules_[rule], element)) blocks.push_back(rules_[rule].declarations);
    }
    blocks.emplace_back(own);
    for (const bool important : {false, true}) {
      for (const std::string_view block : blocks) {
        spend(block.size());
        for (const std::string_view declaration : words_of(block, ";")) declare(declaration, important, element, bytes);
      }
    }
  }

 private:
  struct Rule {
    /// From the outermost to the element itself, each like "path.dark".
    std::vector<std::string_view> steps;
    std::tuple<std::ptrdiff_t, std::ptrdiff_t, std::ptrdiff_t> specificity;
    std::string_view declarations;
  };

  void add_rule(std::string_view selector, std::string_view declarations) {
    if (selector.empty() || selector.find(":hover") != std::string_view::npos) return;
    if (selector == ":root") selector = "svg";
    if (selector.find_first_of(":[>+~\\|") != std::string_view::npos)
      refuse_feature("the style selector " + in_quotes(selector));
    if (rules_.size() == kMostElements) refuse_as_too_detailed();
    const std::vector<std::string_view> steps = words_of(selector, kSpaces);
    const auto names =
        std::ranges::count_if(steps, [](std::string_view step) { return step.find_first_of(".#*") > 0; });
    rules_.push_back(
        {steps, {std::ranges::count(selector, '#'), std::ranges::count(selector, '.'), names}, declarations});
  }

  /// Like "path" of "path.dark", or ".dark" of ".dark.thin".
  static std::string_view first_part_of(std::string_view step) { return step.substr(0, step.find_first_of(".#", 1)); }

  /// In order. A traced picture has a class for each of thousands of colours, so not all can be tried.
  std::vector<std::size_t> rules_to_try(const Element& element) {
    std::vector<std::string> parts{"*", element.name, "#" + std::string(element.value("id"))};
    for (const std::string_view name : words_of(element.value("class"), " ")) parts.push_back("." + std::string(name));
    std::vector<std::size_t> found;
    for (const std::string& part : parts) {
      const auto rules = rules_by_part_.find(part);
      if (rules == rules_by_part_.end()) continue;
      spend(sizeof(std::size_t) * rules->second.size());
      found.insert(found.end(), rules->second.begin(), rules->second.end());
    }
    std::ranges::sort(found);
    return found;
  }

  static bool has_word(std::string_view words, std::string_view word) {
    for (std::size_t at = 0; at < words.size();) {
      const std::size_t end = std::min(words.find(' ', at), words.size());
      if (words.substr(at, end - at) == word) return true;
      at = end + 1;
    }
    return false;
  }

  bool fits(std::string_view step, const Element& element) {
    while (!step.empty()) {
      const std::string_view part = first_part_of(step);
      const bool named = part[0] != '.' && part[0] != '#';
      const std::string_view own =
          named ? std::string_view(element.name) : element.value(part[0] == '.' ? "class" : "id");
      spend(part.size() + own.size());
      if (part != "*" && !has_word(own, part.substr(named ? 0 : 1))) return false;
      step.remove_prefix(part.size());
    }
    return true;
  }

  bool matches(const Rule& rule, const Element& element) {
    auto step = rule.steps.rbegin();
    if (!fits(*step++, element)) return false;
    for (const Element* outer = element.parent; outer != nullptr && step != rule.steps.rend(); outer = outer->parent) {
      if (fits(*step, *outer)) ++step;
    }
    return step == rule.steps.rend();
  }

  static void declare(std::string_view declaration, bool important, Element& element, std::size_t& bytes) {
    const std::size_t colon = declaration.find(':');
    if (colon == std::string_view::npos) return;
    const std::string key = lower_case(trimmed(declaration.substr(0, colon)));
    const std::string_view whole = trimmed(declaration.substr(colon + 1)), value = whole.substr(0, whole.find('!'));
    // Figma follows each sRGB colour with color(display-p3 ...), for the programs that know it.
    if (important == (value.size() < whole.size()) && !value.starts_with("color(") && key != "id")
      set_value(element, key, value, bytes);
  }

  /// Matching costs rules × elements, so the characters that are compared count towards a limit.
  void spend(std::size_t characters) {
    constexpr std::size_t kMostCharacters = 100'000'000;
    if ((spent_ += characters + 4) > kMostCharacters) refuse_as_too_detailed();
  }

  std::string css_;
  std::vector<Rule> rules_;
  std::map<std::string_view, std::vector<std::size_t>> rules_by_part_;
  std::size_t spent_ = 0;
};

}  // namespace

Document::Document(std::string_view bytes) {
  std::size_t value_bytes = 0;
  // XML allows nothing before its declaration, but a pasted file often starts with an empty line.
  const std::size_t start = std::min(bytes.find_first_not_of(kSpaces), bytes.size());
  XmlReader(elements_, value_bytes).read(bytes.substr(bytes.substr(start).starts_with("<?") ? start : 0));
  if (root().name != "svg") throw InputError("", "it is an XML document, but not an SVG drawing");

  std::string css;
  for (const Element& element : elements_) {
    if (element.name == "style") css += element.text + "\n";
  }
  StyleSheet sheet(css);
  for (Element& element : elements_) {
    sheet.apply(element, value_bytes);
    if (!element.value("id").empty()) by_id_.emplace(element.value("id"), &element);
  }
}

const Element* Document::linked(std::string_view link) const {
  if (link.starts_with("url(")) link = trimmed(link.substr(4, link.find(')') - 4));
  if (link.size() > 1 && (link[0] == '"' || link[0] == '\'')) link = link.substr(1, link.size() - 2);
  if (link.empty()) return nullptr;
  if (link[0] != '#') refuse_other_file();
  const auto found = by_id_.find(link.substr(1));
  return found == by_id_.end() ? nullptr : found->second;
}

void refuse_feature(const std::string& feature) {
  throw InputError("", "it has " + feature + ", which Whorl does not draw; export it as a PNG");
}

void refuse_as_too_detailed() { throw InputError("", "it has too much detail for a logo; export it as a PNG"); }

}  // namespace whorl::svg_reader
