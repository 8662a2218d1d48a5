#include "scene/markup/latex_names.hpp"

#include <map>

#include "base/text.hpp"

namespace sweeplab {
namespace {

using Accent = MathNode::Accent;

const std::map<std::string_view, char32_t>& character_commands() {
  static const auto table = [] {
    const auto pairs = words(
        "alpha α beta β gamma γ delta δ epsilon ε varepsilon ε zeta ζ eta η theta θ vartheta θ "
        "iota ι kappa κ lambda λ mu μ nu ν xi ξ pi π rho ρ varrho ρ sigma σ tau τ upsilon υ phi φ "
        "varphi φ chi χ psi ψ omega ω Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi Π Sigma Σ Phi Φ "
        "Psi Ψ Omega Ω ell ℓ cdot · times × div ÷ pm ± mp ∓ otimes ⊗ wedge ∧ ast * star * "
        "le ≤ leq ≤ leqslant ≤ ge ≥ geq ≥ geqslant ≥ lt < gt > ll ≪ gg ≫ ne ≠ neq ≠ approx ≈ "
        "sim ∼ simeq ≃ equiv ≡ propto ∝ perp ⊥ parallel ∥ in ∈ notin ∉ subset ⊂ mid ∣ colon : "
        "gets ← leftarrow ← to → rightarrow → longrightarrow → mapsto ↦ Rightarrow ⇒ implies ⇒ "
        "Longrightarrow ⇒ Longleftrightarrow ⇔ leftrightarrow ↔ uparrow ↑ downarrow ↓ therefore ∴ "
        "because ∵ Leftarrow ⇐ Leftrightarrow ⇔ iff ⇔ infty ∞ nabla ∇ partial ∂ forall ∀ exists ∃ "
        "angle ∠ sum ∑ prod ∏ int ∫ iint ∬ iiint ∭ oint ∮ dots … ldots … cdots ⋯ vdots ⋮ ddots ⋱ "
        "circ ° degree ° prime ′ top T intercal T | ‖ Vert ‖ lVert ‖ rVert ‖ vert | lvert | "
        "rvert | langle ⟨ rangle ⟩ lbrace { rbrace } { { } } % % $ $ & & # # _ _");
    std::map<std::string_view, char32_t> commands;
    for (std::size_t i = 0; i + 1 < pairs.size(); i += 2) {
      std::size_t start = 0;
      commands[pairs[i]] = next_character(pairs[i + 1], start);
    }
    return commands;
  }();
  return table;
}

constexpr auto accent_commands =
    std::to_array<std::pair<std::string_view, Accent>>({{"hat", Accent::hat},
                                                        {"widehat", Accent::hat},
                                                        {"tilde", Accent::tilde},
                                                        {"widetilde", Accent::tilde},
                                                        {"bar", Accent::bar},
                                                        {"overline", Accent::bar},
                                                        {"dot", Accent::dot},
                                                        {"ddot", Accent::two_dots},
                                                        {"vec", Accent::arrow},
                                                        {"overrightarrow", Accent::arrow},
                                                        {"underline", Accent::underline},
                                                        {"cancel", Accent::strike},
                                                        {"not", Accent::strike}});

constexpr std::string_view function_names =
    "max min argmin argmax arg sup inf lim ln log exp sin cos tan cot sec csc arcsin arccos arctan "
    "sinh cosh tanh det dim ker clamp";

MathNode::Kind kind_of(char32_t c) {
  using Kind = MathNode::Kind;
  const auto among = [c](std::u32string_view list) { return list.find(c) != list.npos; };
  if (among(U"=<>≤≥≪≫≠≈∼≃≡∝⊥∥∈∉⊂∣←→↔↦⇒⇐⇔∴∵:")) return Kind::relation;
  if (among(U"+−±∓×·÷⊗∧")) return Kind::operation;
  if (among(U",;")) return Kind::comma;
  if (among(U"([{⟨")) return Kind::open;
  if (among(U")]}⟩")) return Kind::close;
  if (among(U"∏∫∬∭∮")) return Kind::word;
  const bool letter =
      (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= U'Α' && c <= U'ω') || c == U'ℓ';
  return letter || among(U"∇∂∑") ? Kind::symbol : Kind::plain;
}

}  // namespace

std::optional<char32_t> character_of_command(std::string_view name) {
  const auto found = character_commands().find(name);
  return found != character_commands().end() ? std::optional(found->second) : std::nullopt;
}

std::optional<Accent> accent_of_command(std::string_view name) {
  for (const auto& [command, accent] : accent_commands)
    if (command == name) return accent;
  return std::nullopt;
}

std::string_view combining_mark(Accent accent) {
  constexpr auto marks = std::to_array<std::string_view>(
      {"", "\u0302", "\u0303", "\u0304", "\u0307", "\u0308", "\u20d7", "\u0332", "\u0338"});
  return marks[static_cast<std::size_t>(accent)];
}

bool is_function_name(std::string_view name) { return is_one_of(name, function_names); }

std::vector<std::string> named_commands() {
  std::vector<std::string> names;
  for (const auto& command : character_commands()) names.emplace_back(command.first);
  for (const auto& command : accent_commands) names.emplace_back(command.first);
  for (const std::string_view name : words(function_names)) names.emplace_back(name);
  return names;
}

char32_t in_alphabet(char32_t letter, std::string_view command) {
  const SmallForms forms =
      command == "mathbb" ? SmallForms{U"ℂℕℚℝℤ", U"CNQRZ"} : SmallForms{U"ℬℰℱℋℐℒℳℛ", U"BEFHILMR"};
  const std::size_t index = forms.full.find(letter);
  return index != forms.full.npos ? forms.small[index] : letter;
}

MathNode node_for(char32_t character) {
  if (character == '-') character = U'−';
  return {kind_of(character), utf8_of(character)};
}

}  // namespace sweeplab
