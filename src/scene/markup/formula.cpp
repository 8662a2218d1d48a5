#include "scene/markup/formula.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>

#include "base/errors.hpp"
#include "base/math.hpp"
#include "base/text.hpp"

namespace sweeplab {
namespace {

using MathKind = MathNode::Kind;

/// Each command that stands for one character, followed by that character.
const std::map<std::string_view, std::string_view>& character_commands() {
  static const auto table = [] {
    const auto pairs = words(
        "alpha α beta β gamma γ delta δ epsilon ε varepsilon ε zeta ζ eta η theta θ iota ι kappa κ "
        "lambda λ mu μ nu ν xi ξ pi π rho ρ sigma σ tau τ upsilon υ phi φ varphi φ chi χ psi ψ "
        "omega ω Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi Π Sigma Σ Phi Φ Psi Ψ Omega Ω ell ℓ "
        "cdot · times × pm ± le ≤ leq ≤ ge ≥ geq ≥ ne ≠ neq ≠ approx ≈ propto ∝ perp ⊥ in ∈ "
        "gets ← leftarrow ← to → rightarrow → Rightarrow ⇒ infty ∞ nabla ∇ partial ∂ sum ∑ "
        "dots … ldots … cdots ⋯ circ ° prime ′ top T | ‖ { { } } % % $ $ & & # # _ _");
    std::map<std::string_view, std::string_view> commands;
    for (std::size_t i = 0; i + 1 < pairs.size(); i += 2) commands[pairs[i]] = pairs[i + 1];
    return commands;
  }();
  return table;
}

constexpr std::string_view function_names = "max min argmin ln log exp sin cos tan det clamp";
constexpr std::string_view other_commands =
    "frac sqrt hat text mathrm operatorname left right begin end quad";

/// Unicode's own small characters, and what they are at full size.
struct SmallForms {
  std::u32string_view small;
  std::u32string_view full;
};
constexpr SmallForms lowered{U"₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₙₜ", U"0123456789ijknt"};
constexpr SmallForms raised{U"⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ᵀᵏ*′°", U"0123456789+−Tk*′°"};

MathKind kind_of(char32_t c) {
  const auto among = [c](std::u32string_view list) { return list.find(c) != list.npos; };
  if (among(U"=<>≤≥≠≈∝⊥∈←→⇒:")) return MathKind::relation;
  if (among(U"+−±×·")) return MathKind::operation;
  if (among(U",;")) return MathKind::comma;
  if (among(U"([{")) return MathKind::open;
  if (among(U")]}")) return MathKind::close;
  const bool letter =
      (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= U'Α' && c <= U'ω') || c == U'ℓ';
  return letter || among(U"∇∂∑") ? MathKind::symbol : MathKind::plain;
}

MathNode node_for(char32_t c) {
  if (c == '-') c = U'−';
  return {kind_of(c), utf8_of(c)};
}

class FormulaReader {
 public:
  explicit FormulaReader(std::string_view latex) : text_(latex) {}

  Formula read_all() {
    Formula formula = read_until("");
    if (at_ < text_.size()) throw InputError("a } has no {; write \\} for a brace");
    return formula;
  }

 private:
  bool take(std::string_view start) {
    if (!text_.substr(at_).starts_with(start)) return false;
    at_ += start.size();
    return true;
  }
  bool has_more() {
    at_ = std::min(text_.size(), text_.find_first_not_of(" \t\r\n", at_));
    return at_ < text_.size();
  }

  /// Stops after `end` or, if that is empty, at the end of the text or a stray brace.
  Formula read_until(std::string_view end) {
    Formula formula;
    while (has_more() && text_[at_] != '}' && (end.empty() || !text_.substr(at_).starts_with(end)))
      if (!read_script(formula)) formula.push_back(read_node(true));
    if (!take(end)) throw InputError(fmt::format("a {} is missing", end));
    return formula;
  }

  /// False if what comes next is not a subscript or a superscript.
  bool read_script(Formula& formula) {
    std::size_t after = at_;
    const char32_t c = next_character(text_, after);
    const std::size_t low = lowered.small.find(c);
    const std::size_t high = raised.small.find(c);
    constexpr std::size_t none = std::u32string_view::npos;
    if (c != '_' && c != '^' && c != '\'' && low == none && high == none) return false;
    at_ = after;
    const Formula script = c == '_' || c == '^'
                               ? read_argument()
                               : Formula{node_for(c == '\''     ? U'′'
                                                  : low != none ? lowered.full[low]
                                                                : raised.full[high])};
    if (formula.empty()) formula.emplace_back();
    Formula& scripts = c == '_' || low != none ? formula.back().below : formula.back().above;
    scripts.insert(scripts.end(), script.begin(), script.end());
    return true;
  }

  Formula read_argument() {
    if (!has_more() || text_[at_] == '}')
      throw InputError("a ^, a _ or a command has nothing after it; give that in braces");
    MathNode node = read_node(false);
    return node.kind == MathKind::group ? std::move(node.parts[0]) : Formula{std::move(node)};
  }

  MathNode read_node(bool whole_numbers) {
    constexpr int deepest = 12;
    if (++depth_ > deepest) throw InputError("it is nested too deeply; split it up");
    MathNode node;
    const std::size_t digits = std::min(text_.find_first_not_of("0123456789.", at_), text_.size());
    if (whole_numbers && digits > at_) {
      node.text = text_.substr(at_, digits - at_);
      at_ = digits;
    } else if (take("{")) {
      node = {MathKind::group, "", {read_until("}")}};
    } else if (take("&")) {
      node.kind = MathKind::align;
    } else if (take("~")) {
      node = {MathKind::space, " "};
    } else if (take("\\")) {
      node = read_command();
    } else {
      node = node_for(next_character(text_, at_));
    }
    --depth_;
    return node;
  }

  std::string_view read_name() {
    const std::size_t start = at_;
    while (at_ < text_.size() && (text_[at_] | 0x20) >= 'a' && (text_[at_] | 0x20) <= 'z') ++at_;
    if (at_ == start && at_ < text_.size()) next_character(text_, at_);
    return text_.substr(start, at_ - start);
  }

  std::string read_words() {
    const std::size_t close = has_more() && take("{") ? text_.find('}', at_) : text_.npos;
    if (close == text_.npos) throw InputError("words go in braces, as in \\text{m/s}");
    const std::size_t start = std::exchange(at_, close + 1);
    return std::string(text_.substr(start, close - start));
  }

  MathNode read_command() {
    const std::string_view name = read_name();
    if (const auto found = character_commands().find(name); found != character_commands().end()) {
      std::size_t start = 0;
      return node_for(next_character(found->second, start));
    }
    if (is_one_of(name, function_names)) return {MathKind::word, std::string(name)};
    if (name == "text" || name == "mathrm" || name == "operatorname")
      return {MathKind::word, read_words()};
    if (name == "frac") return {MathKind::fraction, "", {read_argument(), read_argument()}};
    if (name == "sqrt") return {MathKind::root, "", {read_argument()}};
    if (name == "hat") return read_hat();
    if (name == "left" || name == "right") return read_bracket(name == "left");
    if (name == "begin") return read_matrix();
    if (name == "\\") return {MathKind::new_line};
    if (name == "quad") return {MathKind::space, "   "};
    if (name == "," || name == ";" || name == " ") return {MathKind::space, " "};

    std::vector<std::string> known;
    for (const auto& command : character_commands()) known.emplace_back(command.first);
    for (const std::string_view list : {function_names, other_commands})
      for (const std::string_view word : words(list)) known.emplace_back(word);
    if (name.size() > 1)  // Or \lamda would be put right to \Lambda.
      std::erase_if(known,
                    [&](const std::string& one) { return (one[0] < 'a') != (name[0] < 'a'); });
    const std::string advice = suggestion(name, known);
    throw InputError(
        fmt::format("\\{} is unknown; {}", name,
                    advice.starts_with("did") ? advice : "docs/lessons.md lists them"));
  }

  MathNode read_hat() {
    Formula wearer = read_argument();
    if (wearer.size() != 1 || wearer[0].kind != MathKind::symbol)
      throw InputError("\\hat goes on one letter");
    wearer[0].hat = true;
    return wearer[0];
  }

  MathNode read_bracket(bool opens) {
    MathNode bracket = has_more() ? read_node(false) : MathNode{};
    if (!is_one_of(bracket.text, "( ) [ ] | ‖ ."))
      throw InputError("\\left and \\right take one of ( ) [ ] | \\| and the full stop");
    bracket.kind = opens ? MathKind::open : MathKind::close;
    bracket.grows = true;
    if (bracket.text == ".") bracket.text.clear();
    return bracket;
  }

  MathNode read_matrix() {
    const std::string name = read_words();
    if (name != "bmatrix" && name != "pmatrix")
      throw InputError("\\begin takes bmatrix or pmatrix; & and \\\\ align lines without it");
    std::vector<std::vector<Formula>> rows{{{}}};
    for (MathNode& node : read_until("\\end{" + name + "}")) {
      if (node.kind == MathKind::new_line)
        rows.emplace_back(1);
      else if (node.kind == MathKind::align)
        rows.back().emplace_back();
      else
        rows.back().back().push_back(std::move(node));
    }
    if (rows.size() > 1 && rows.back().size() == 1 && rows.back()[0].empty()) rows.pop_back();
    MathNode matrix{MathKind::matrix, name == "bmatrix" ? "[]" : "()"};
    matrix.columns = count(rows[0]);
    for (std::vector<Formula>& row : rows) {
      if (count(row) != matrix.columns) throw InputError("a matrix's rows must be equally long");
      std::ranges::move(row, std::back_inserter(matrix.parts));
    }
    return matrix;
  }

  std::string_view text_;
  std::size_t at_ = 0;
  int depth_ = 0;
};

std::string script_as_text(const Formula& script, const SmallForms& forms, char mark) {
  const std::string full = replaced(as_text(script), " ", "");
  std::string small;
  for (std::size_t at = 0; at < full.size();) {
    const std::size_t index = forms.full.find(next_character(full, at));
    if (index == forms.full.npos)
      return fmt::format("{}{}", mark, script.size() > 1 ? "(" + full + ")" : full);
    small += utf8_of(forms.small[index]);
  }
  return small;
}

std::string nucleus_as_text(const MathNode& node) {
  const auto part = [&](int i) {
    return node.parts[i].size() > 1 ? "(" + as_text(node.parts[i]) + ")" : as_text(node.parts[i]);
  };
  if (node.kind == MathKind::group) return as_text(node.parts[0]);
  if (node.kind == MathKind::fraction) return part(0) + " / " + part(1);
  if (node.kind == MathKind::root) return "√" + part(0);
  if (node.kind == MathKind::new_line) return "\n";
  if (node.kind != MathKind::matrix) return node.hat ? node.text + "\u0302" : node.text;
  std::string text = "[";
  for (int i = 0; i < count(node.parts); ++i)
    text += (i == 0 ? "" : i % node.columns == 0 ? "; " : ", ") + as_text(node.parts[i]);
  return text + "]";
}

}  // namespace

std::string MathNode::symbol_name() const {
  if (kind != Kind::symbol) return {};
  return fmt::format("{}{}{}", text, hat ? "\u0302" : "",
                     std::ranges::count(above, "*", &MathNode::text) > 0 ? "*" : "");
}

Formula read_formula(std::string_view latex) { return FormulaReader(latex).read_all(); }

std::string as_text(const Formula& formula) {
  std::string text;
  for (int i = 0; i < count(formula); ++i)
    text += (gap_before(formula, i) > Gap::hair ? " " : "") + nucleus_as_text(formula[i]) +
            script_as_text(formula[i].below, lowered, '_') +
            script_as_text(formula[i].above, raised, '^');
  return text;
}

std::vector<std::string> symbols_in(const Formula& formula) {
  std::vector<std::string> names;
  for (const MathNode& node : formula) {
    if (node.kind == MathKind::symbol) names.push_back(node.symbol_name());
    for (const Formula& part : node.parts)
      std::ranges::move(symbols_in(part), std::back_inserter(names));
  }
  return names;
}

Gap gap_before(const Formula& formula, int index) {
  const auto before = [&](int i) {
    while (i > 0 && formula[i - 1].kind == MathKind::align) --i;
    return i - 1;
  };
  const auto is_binary = [&](int i) {
    constexpr std::array no_operand{MathKind::operation, MathKind::relation, MathKind::comma,
                                    MathKind::open,      MathKind::new_line, MathKind::space};
    return formula[i].kind == MathKind::operation && before(i) >= 0 &&
           std::ranges::count(no_operand, formula[before(i)].kind) == 0;
  };
  const int previous = before(index);
  const MathNode& right = formula[index];
  if (previous < 0 || right.kind == MathKind::align) return Gap::none;
  const MathNode& left = formula[previous];
  const auto either = [&](MathKind kind) { return left.kind == kind || right.kind == kind; };
  if (either(MathKind::space) || either(MathKind::new_line) || right.kind == MathKind::comma)
    return Gap::none;
  if (either(MathKind::relation)) return Gap::wide;
  if (is_binary(previous) || is_binary(index))
    return left.text == "·" || right.text == "·" ? Gap::hair : Gap::medium;
  if (left.kind == MathKind::comma) return Gap::medium;
  if (left.kind == MathKind::open || left.kind == MathKind::operation ||
      right.kind == MathKind::close || left.text == "Δ" || left.text == "∇" || left.text == "∂")
    return Gap::none;
  if (right.kind == MathKind::open)
    return left.kind == MathKind::fraction || left.kind == MathKind::close ? Gap::hair : Gap::none;
  // Upright letters that touched would read as a word.
  const auto is_sign = [](const MathNode& node) {
    return node.kind == MathKind::plain && !parse_number(node.text);
  };
  if (is_sign(left) || is_sign(right)) return Gap::none;
  return left.kind == MathKind::plain && right.kind == MathKind::plain ? Gap::none : Gap::thin;
}

std::string math_number(double value, int digits) {
  const std::string text = few_digits(value, digits);
  const std::size_t exponent = text.find('e');
  return exponent == std::string::npos
             ? text
             : fmt::format("{}{{×}}10^{{{}}}", text.substr(0, exponent), text.substr(exponent + 1));
}

}  // namespace sweeplab
