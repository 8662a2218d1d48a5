#include <algorithm>
#include <utility>

#include "base/errors.hpp"
#include "base/math.hpp"
#include "base/text.hpp"
#include "scene/markup/formula.hpp"
#include "scene/markup/latex_names.hpp"

namespace sweeplab {
namespace {

using ReadKind = MathNode::Kind;

constexpr std::string_view word_commands = "text textrm textit textbf mbox operatorname";
constexpr std::string_view bold_commands = "mathbf boldsymbol bm";
/// These change only a size or a slant, which we choose for ourselves.
constexpr std::string_view idle_commands =
    "displaystyle textstyle limits nolimits nonumber rm it mathit mathsf ! big Big bigg Bigg bigl "
    "bigr Bigl Bigr biggl biggr";
constexpr std::string_view other_commands =
    "frac tfrac dfrac binom sqrt underbrace overbrace overset underset stackrel xrightarrow boxed "
    "mathrm mathbb mathcal textcolor tag left right begin end quad qquad hspace phantom";

std::vector<std::string> known_commands() {
  std::vector<std::string> known = named_commands();
  for (const std::string_view list : {word_commands, bold_commands, other_commands})
    for (const std::string_view word : words(list)) known.emplace_back(word);
  return known;
}

/// JSON reads the start of \beta, \frac, \nabla, \rho and \theta as one invisible character.
void refuse_swallowed_backslash(std::string_view latex) {
  constexpr std::string_view swallowed = "\b\f\n\r\t";
  for (std::size_t at = latex.find_first_of(swallowed); at != latex.npos;
       at = latex.find_first_of(swallowed, at + 1)) {
    const std::size_t end = latex.find_first_not_of("abcdefghijklmnopqrstuvwxyz", at + 1);
    const std::string name =
        fmt::format("{}{}", "bfnrt"[swallowed.find(latex[at])], latex.substr(at + 1, end - at - 1));
    if (name.size() > 2 && std::ranges::count(known_commands(), name) > 0)
      throw InputError(fmt::format(R"(JSON took the backslash of \{0}; write \\{0})", name));
  }
}

void embolden(Formula& formula) {
  for (MathNode& node : formula) {
    node.bold = true;
    std::ranges::for_each(node.parts, embolden);
  }
}

/// One node that holds all of it.
MathNode as_node(Formula formula) {
  if (formula.size() == 1) return std::move(formula[0]);
  return {ReadKind::group, "", {std::move(formula)}};
}

/// As in a unit: the letters are not symbols, and those that follow each other make one word.
Formula as_upright(Formula formula) {
  Formula upright;
  bool in_word = false;
  for (MathNode& node : formula) {
    const bool is_letter = node.kind == ReadKind::symbol;
    if (is_letter && in_word) {
      node.text.insert(0, upright.back().text);
      upright.pop_back();
    }
    if (is_letter) node.kind = ReadKind::plain;
    in_word = is_letter && node.above.empty() && node.below.empty();
    upright.push_back(std::move(node));
  }
  return upright;
}

MathNode with_note(MathNode base, Formula note, bool is_over) {
  (is_over ? base.above : base.below) = std::move(note);
  base.has_limits = true;
  return base;
}

MathNode matrix_of(Formula cells, std::string_view brackets) {
  std::vector<std::vector<Formula>> rows{{{}}};
  for (MathNode& node : cells) {
    if (node.kind == ReadKind::new_line)
      rows.emplace_back(1);
    else if (node.kind == ReadKind::align)
      rows.back().emplace_back();
    else
      rows.back().back().push_back(std::move(node));
  }
  if (rows.size() > 1 && rows.back().size() == 1 && rows.back()[0].empty()) rows.pop_back();
  MathNode matrix{ReadKind::matrix, std::string(brackets)};
  matrix.flush_left = brackets == "{.";
  for (const std::vector<Formula>& row : rows)
    matrix.columns = std::max(matrix.columns, count(row));
  if (std::max(matrix.columns, count(rows)) > 30)
    throw InputError("a matrix may have up to 30 rows and 30 columns");
  for (std::vector<Formula>& row : rows) {
    if (count(row) != matrix.columns && !matrix.flush_left)
      throw InputError("a matrix's rows must be equally long");
    row.resize(matrix.columns);
    std::ranges::move(row, std::back_inserter(matrix.parts));
  }
  return matrix;
}

class FormulaReader {
 public:
  explicit FormulaReader(std::string_view latex, int depth = 0) : text_(latex), depth_(depth) {}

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
      if (!skip_idle_command() && !read_lines(formula) && !read_script(formula))
        formula.push_back(read_node(true));
    if (!take(end)) throw InputError(fmt::format("a {} is missing", end));
    return formula;
  }

  bool skip_idle_command() {
    const std::size_t start = at_;
    const std::string_view name = take("\\") ? read_name() : "";
    if (is_one_of(name, "color label")) read_words();
    if (is_one_of(name, idle_commands) || is_one_of(name, "color label")) return true;
    at_ = start;
    return false;
  }

  /// Lines need no environment here, so one of those only passes its contents on.
  bool read_lines(Formula& formula) {
    if (!text_.substr(at_).starts_with("\\begin")) return false;
    for (const std::string_view name :
         words("aligned align align* split gather gather* gathered equation equation*")) {
      if (!take(fmt::format("\\begin{{{}}}", name))) continue;
      descend();
      std::ranges::move(read_until(fmt::format("\\end{{{}}}", name)), std::back_inserter(formula));
      --depth_;
      return true;
    }
    return false;
  }

  void descend() {
    constexpr int deepest = 12;
    if (++depth_ > deepest) throw InputError("it is nested too deeply; split it up");
  }

  /// False if what comes next is not a subscript or a superscript.
  bool read_script(Formula& formula) {
    std::size_t after = at_;
    const char32_t c = next_character(text_, after);
    const std::size_t low = lowered_forms.small.find(c);
    const std::size_t high = raised_forms.small.find(c);
    constexpr std::size_t none = std::u32string_view::npos;
    if (c != '_' && c != '^' && c != '\'' && low == none && high == none) return false;
    at_ = after;
    const Formula script = c == '_' || c == '^'
                               ? read_argument()
                               : Formula{node_for(c == '\''     ? U'′'
                                                  : low != none ? lowered_forms.full[low]
                                                                : raised_forms.full[high])};
    if (formula.empty()) formula.emplace_back();
    Formula& scripts = c == '_' || low != none ? formula.back().below : formula.back().above;
    scripts.insert(scripts.end(), script.begin(), script.end());
    return true;
  }

  Formula read_argument() {
    if (!has_more() || text_[at_] == '}')
      throw InputError("a ^, a _ or a command has nothing after it; give that in braces");
    MathNode node = read_node(false);
    return node.kind == ReadKind::group ? std::move(node.parts[0]) : Formula{std::move(node)};
  }

  MathNode read_node(bool whole_numbers) {
    descend();
    MathNode node;
    const std::size_t digits = std::min(text_.find_first_not_of("0123456789.", at_), text_.size());
    if (whole_numbers && digits > at_) {
      node.text = text_.substr(at_, digits - at_);
      at_ = digits;
    } else if (take("{")) {
      node = {ReadKind::group, "", {read_until("}")}};
    } else if (take("&")) {
      node.kind = ReadKind::align;
    } else if (take("~")) {
      node = {ReadKind::space, " "};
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
    const bool opens = has_more() && take("{");
    const std::size_t start = at_;
    for (int open = 1; opens && at_ < text_.size(); ++at_) {
      open += text_[at_] == '{' ? 1 : text_[at_] == '}' ? -1 : 0;
      if (open == 0) return std::string(text_.substr(start, at_++ - start));
    }
    throw InputError("words go in braces, as in \\text{m/s}");
  }

  /// Words, and any formulas between dollars among them.
  MathNode read_text(bool bold) {
    const std::string text = read_words();
    Formula pieces;
    bool is_formula = false;
    for (const std::string_view piece : split(text, '$')) {
      if (is_formula)
        pieces.push_back(as_node(FormulaReader(piece, depth_).read_all()));
      else if (!piece.empty())
        pieces.push_back({.kind = ReadKind::word, .text = with_plain_spaces(piece), .bold = bold});
      is_formula = !is_formula;
    }
    return as_node(std::move(pieces));
  }

  static std::string with_plain_spaces(std::string_view words) {
    std::string text(words);
    for (const char* space : {"\\,", "\\;", "\\ ", "~"}) text = replaced(text, space, " ");
    text = replaced(text, "\\%", "%");
    if (text.find('\\') != text.npos)
      throw InputError("words take no commands; put those outside the \\text{…}");
    return text;
  }

  MathNode read_command() {
    const std::string_view name = read_name();
    if (const auto character = character_of_command(name)) return node_for(*character);
    if (const auto accent = accent_of_command(name)) return read_accented(*accent);
    if (is_function_name(name)) return {ReadKind::word, std::string(name)};
    if (is_one_of(name, word_commands)) return read_text(name == "textbf");
    if (name == "mathrm") return as_node(as_upright(read_argument()));
    if (is_one_of(name, bold_commands) || name == "mathbb" || name == "mathcal")
      return read_lettering(name);
    if (is_one_of(name, "mathit mathsf")) return as_node(read_argument());
    if (is_one_of(name, "frac tfrac dfrac")) return read_fraction(name);
    if (name == "sqrt") return read_root();
    if (name == "underbrace") return {ReadKind::brace_below, "", {read_argument()}};
    if (name == "overbrace") return {ReadKind::brace_above, "", {read_argument()}};
    if (name == "boxed") return {ReadKind::boxed, "", {read_argument()}};
    if (name == "left" || name == "right") return read_bracket(name == "left");
    if (name == "begin") return read_matrix();
    if (name == "binom")
      return matrix_of({as_node(read_argument()), {ReadKind::new_line}, as_node(read_argument())},
                       "()");
    if (name == "xrightarrow") return with_note(node_for(U'→'), read_argument(), true);
    if (is_one_of(name, "overset stackrel underset")) {
      Formula note = read_argument();
      return with_note(as_node(read_argument()), std::move(note), name != "underset");
    }
    if (name == "textcolor") {
      read_words();
      return as_node(read_argument());
    }
    return read_spacing(name);
  }

  MathNode read_spacing(std::string_view name) {
    if (name == "\\") {
      // A length such as [4pt] only asks for more room between the lines.
      const std::size_t close = text_.find(']', at_);
      const std::string_view next = text_.substr(at_, close - at_);
      if (close != text_.npos && next.starts_with('[') && next.size() > 3 &&
          is_one_of(next.substr(next.size() - 2), "pt em ex mm cm"))
        at_ = close + 1;
      return {ReadKind::new_line};
    }
    if (name == "tag") return {ReadKind::word, "    (" + read_words() + ")"};
    if (name == "hspace" || name == "phantom") {
      read_words();
      return {ReadKind::space, "  "};
    }
    if (name == "quad" || name == "qquad")
      return {ReadKind::space, name == "quad" ? "   " : "      "};
    if (name == " " || is_one_of(name, ", ; :")) return {ReadKind::space, " "};
    refuse_command(name);
  }

  [[noreturn]] static void refuse_command(std::string_view name) {
    std::vector<std::string> known = known_commands();
    if (name.size() > 1)  // Or \lamda would be put right to \Lambda.
      std::erase_if(known,
                    [&](const std::string& one) { return (one[0] < 'a') != (name[0] < 'a'); });
    const std::string advice = suggestion(name, known);
    throw InputError(fmt::format(
        "\\{} is unknown; {}", name,
        advice.starts_with("did") && name.size() > 3 ? advice : "docs/lessons.md lists them"));
  }

  MathNode read_accented(MathNode::Accent accent) {
    MathNode wearer = as_node(read_argument());
    if (wearer.accent != MathNode::Accent::none) wearer = {ReadKind::group, "", {{wearer}}};
    wearer.accent = accent;
    return wearer;
  }

  MathNode read_lettering(std::string_view command) {
    Formula letters = read_argument();
    if (is_one_of(command, bold_commands)) embolden(letters);
    for (MathNode& letter : letters)
      if (!letter.bold && letter.kind == ReadKind::symbol && letter.text.size() == 1)
        letter.text = utf8_of(in_alphabet(static_cast<char32_t>(letter.text[0]), command));
    return as_node(std::move(letters));
  }

  MathNode read_fraction(std::string_view command) {
    MathNode fraction{ReadKind::fraction, "", {read_argument(), read_argument()}};
    if (command != "frac")
      fraction.size = command == "tfrac" ? MathNode::Size::small : MathNode::Size::full;
    return fraction;
  }

  MathNode read_root() {
    const Formula index = has_more() && take("[") ? read_until("]") : Formula{};
    MathNode root{ReadKind::root, "", {read_argument()}};
    if (!index.empty()) root.parts.push_back(index);
    return root;
  }

  MathNode read_bracket(bool opens) {
    MathNode bracket = has_more() ? read_node(false) : MathNode{};
    if (!is_one_of(bracket.text, "( ) [ ] { } ⟨ ⟩ | ‖ ."))
      throw InputError("\\left and \\right take a bracket, a bar or the full stop");
    bracket.kind = opens ? ReadKind::open : ReadKind::close;
    bracket.grows = true;
    if (bracket.text == ".") bracket.text.clear();
    return bracket;
  }

  MathNode read_matrix() {
    constexpr auto kinds =
        std::to_array<std::pair<std::string_view, std::string_view>>({{"bmatrix", "[]"},
                                                                      {"pmatrix", "()"},
                                                                      {"vmatrix", "||"},
                                                                      {"Bmatrix", "{}"},
                                                                      {"matrix", ".."},
                                                                      {"array", ".."},
                                                                      {"cases", "{."}});
    const std::string name = read_words();
    if (name == "array") read_words();  // How its columns are aligned.
    for (const auto& [known, brackets] : kinds)
      if (name == known) return matrix_of(read_until("\\end{" + name + "}"), brackets);
    throw InputError("\\begin takes bmatrix, pmatrix, vmatrix, matrix, array, cases or aligned");
  }

  std::string_view text_;
  std::size_t at_ = 0;
  int depth_;
};

}  // namespace

Formula read_formula(std::string_view latex) {
  refuse_swallowed_backslash(latex);
  return FormulaReader(latex).read_all();
}

}  // namespace sweeplab
