#include "lab/report/latex.hpp"

#include <array>

#include "base/text.hpp"

namespace sweeplab {
namespace {

/// Characters, and a word of LaTeX for each.
struct Spellings {
  std::u32string_view characters;
  std::string_view words;
  std::string_view before;
  std::string_view after;
};

constexpr auto spellings = std::to_array<Spellings>({
    {U"#$%&_{}", "# $ % & _ { }", "\\", ""},
    {U"\\~^<>|", "textbackslash ~ ^ textless textgreater textbar", "\\", "{}"},
    {U"–—‘’“”\"\u00a0", "-- --- ` ' `` '' '' ~", "", ""},
    {U"αβγδεζηθικλμµνξπρςστυφχψωΓΔΘΛΞΠΣΥΦΨΩ",
     "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu mu nu xi pi rho "
     "varsigma sigma tau upsilon varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon "
     "Phi Psi Omega",
     "$\\", "$"},
    {U"οΑΒΕΖΗΙΚΜΝΟΡΤΧ", "o A B E Z H I K M N O P T X", "", ""},
    {U"−·×±≤≥≈≠←→∞∇∂√‖…½",
     R"(- \cdot \times \pm \le \ge \approx \ne \leftarrow \rightarrow \infty \nabla \partial \surd \| \ldots \frac12)",
     "$", "$"},
    {U"₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₙ", "0 1 2 3 4 5 6 7 8 9 + - i j k n", "$_{", "}$"},
    {U"⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ᵀᵏ°′", R"(0 1 2 3 4 5 6 7 8 9 + - T k \circ \prime)", "$^{", "}$"},
});

/// LaTeX reads most accented Latin letters as they are. These few need another font encoding.
bool is_plain_letter(char32_t c) {
  constexpr std::u32string_view lacking = U"ÐÞðþ÷ĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲų";
  return (c >= ' ' && c <= '~') || (c >= U'À' && c <= U'ž' && lacking.find(c) == lacking.npos);
}

std::string spelling_of(char32_t c) {
  for (const Spellings& group : spellings)
    if (const std::size_t index = group.characters.find(c); index != std::u32string_view::npos)
      return fmt::format("{}{}{}", group.before, words(group.words).at(index), group.after);
  if (c < ' ') return " ";
  return is_plain_letter(c) ? utf8_of(c) : fmt::format("[U+{:04X}]", static_cast<unsigned>(c));
}

}  // namespace

std::string latex_text(std::string_view text) {
  std::string result;
  for (std::size_t at = 0; at < text.size();) {
    const std::string next = spelling_of(next_character(text, at));
    // "$$" would open a displayed formula.
    if (result.ends_with('$') && next.starts_with('$')) result += "{}";
    result += next;
  }
  return result;
}

}  // namespace sweeplab
