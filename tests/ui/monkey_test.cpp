#include "app/building/tools.hpp"
#include "base/stopwatch.hpp"
#include "support/window_driver.hpp"

namespace sweeplab {
namespace {

/// Chooses what to do next, as xdotool commands, from what the window says is on the screen.
class Monkey {
 public:
  explicit Monkey(int seed) : random_(seed) {}

  int tools_tried() const {
    return static_cast<int>(std::ranges::count_if(tools, [&](const ToolInfo& tool) {
      return tried_.contains(fmt::format("build/{}", tool.name));
    }));
  }

  /// A method that one scene refuses may suit the next, so it counts as tried only once it has run.
  void enter_scene(const std::set<std::string>& methods_run) {
    std::erase_if(tried_, [&](const std::string& id) {
      if (id.starts_with("family/")) return true;
      return id.starts_with("method/") && !methods_run.contains(id.substr(id.find('/') + 1));
    });
  }

  std::string next_action(const Value& controls) {
    // It stays out of the file dialog, and so writes no files.
    if (controls.child("file/name") != nullptr) return "key Escape";
    if (controls.child("help/close") != nullptr && chance(50)) return "key Escape";
    if (controls.items.size() < 6 || chance(1)) return resize(controls.items.size() >= 6);
    if (!wide_ && chance(15)) return resize(false);
    if (const Value* family = any_of(controls, "family/"); family != nullptr && chance(40))
      return click(*family);
    // An open menu or question is usually answered, so that scenes and methods really change.
    for (const char* menu : {"prompt/1", "prompt/", "method/", "probe/", "new/", "scene/"})
      if (const Value* item = any_of(controls, menu); item != nullptr && chance(80))
        return item->key.starts_with("scene/") && chance(50)
                   ? move_to(*item) +
                         fmt::format(" click --repeat {} --delay 0 5", 1 + random_.below(9))
                   : click(*item);

    if (controls.child("build/Box") != nullptr && controls.child("stage") != nullptr && chance(75))
      return build(controls);

    const int kind = random_.below(100);
    if (kind < 36) return "key --delay 0 " + word_from(keys);
    const Value* control = any_of(controls, kind < 40   ? "picker"
                                            : kind < 50 ? "solver.method"
                                                        : "");
    if (control == nullptr || control->key == "text/300") return "click 5";
    const Value* box = controls.child(control->key + "/value");
    if (box != nullptr && chance(50)) return drag(*control, chance(50) ? -400 : 400);
    const bool takes_text = control->key.ends_with("/value") || control->key == "editor/text" ||
                            control->key == "answer" || control->key == "turn";
    if (takes_text) return click(*control) + " sleep 0.05 key " + word_from(typing) + " Return";
    return kind < 85 ? click(*control) : drag(*control, random_.uniform(-200, 200));
  }

 private:
  static constexpr std::string_view keys =
      "r s f r s f b shift+r shift+s shift+f p p p Home Next Next Prior 1 2 3 4 y z e u c i i j t "
      "m "
      "Escape "
      "Escape ctrl+z ctrl+z ctrl+y ctrl+minus ctrl+equal ctrl+0 Down Right Left Return F1 minus "
      "equal x g d d n k ctrl+a ctrl+d Delete";
  static constexpr std::string_view typing =
      "0 1 7 9,9,9 minus,1 1,e,9 1,e,minus,9 period,5 x quotedbl BackSpace";

  std::string build(const Value& controls) {
    if (chance(30)) return click(*any_of(controls, "build/"));
    const Value* handle = any_of(controls, "handle/");
    const Value& from = handle != nullptr && chance(50) ? *handle : *controls.child("stage");
    // It often goes back to where it was, so that ties find something to hold.
    const Vec2 last = pointer_;
    const std::string start = move_to(from);
    const Vec2 to = chance(40) && &from != handle && contains(from, last)
                        ? last
                        : pointer_ + Vec2{random_.uniform(-90, 90), random_.uniform(-90, 90)};
    if (chance(35))
      return start + fmt::format(" click --repeat {} --delay 40 1", 1 + random_.below(2));
    return fmt::format("{} mousedown 1 sleep 0.03 mousemove {:.0f} {:.0f} sleep 0.03 mouseup 1",
                       start, std::max(0.0, to.x), std::max(0.0, to.y));
  }

  static bool contains(const Value& control, Vec2 point) {
    const auto edge = [&](int i) { return control.items[i].number; };
    return Bounds{{edge(0), edge(1)}, {edge(2), edge(3)}}.contains(point);
  }

  bool chance(int percent) { return random_.below(100) < percent; }

  std::string word_from(std::string_view text) {
    const auto all = words(text);
    return replaced(std::string(all[random_.below(count(all))]), ",", " ");
  }

  /// In a menu, it likes best what it has not tried.
  const Value* any_of(const Value& controls, std::string_view prefix) {
    std::vector<const Value*> found;
    for (const Value& control : controls.items)
      if (control.key.starts_with(prefix)) found.push_back(&control);
    const auto was_tried = [&](const Value* control) { return tried_.contains(control->key); };
    if (!prefix.empty() && !std::ranges::all_of(found, was_tried)) std::erase_if(found, was_tried);
    return found.empty() ? nullptr : found[random_.below(count(found))];
  }

  std::string resize(bool tiny) {
    wide_ = !tiny;
    const Vec2 size = tiny         ? Vec2{random_.uniform(10, 400), random_.uniform(10, 300)}
                      : chance(80) ? Vec2{1024, 768}
                                   : Vec2{1600, 900};
    return fmt::format(
        "mousemove 5 5 key Escape search --onlyvisible --class sweeplab windowsize {:.0f} {:.0f}",
        size.x, size.y);
  }

  std::string move_to(const Value& control) {
    const auto between = [&](int low, int high) {
      return std::max(0.0, random_.uniform(control.items[low].number, control.items[high].number));
    };
    pointer_ = {between(0, 2), between(1, 3)};
    return fmt::format("mousemove {:.0f} {:.0f}", pointer_.x, pointer_.y);
  }

  std::string click(const Value& control) {
    tried_.insert(control.key);
    return move_to(control) + " mousedown 1 sleep 0.02 mouseup 1";
  }

  std::string drag(const Value& control, double across) {
    const std::string start = move_to(control);
    return fmt::format("{} mousedown 1 sleep 0.05 mousemove {:.0f} {:.0f} sleep 0.05 mouseup 1",
                       start, std::max(0.0, pointer_.x + across), pointer_.y);
  }

  Random random_;
  Vec2 pointer_;
  std::set<std::string> tried_;
  bool wide_ = true;
};

struct Visited {
  std::set<std::string> scenes;
  std::set<std::string> methods;
};

void let_loose(Monkey& monkey, const std::string& scene, int actions, Visited& visited,
               const std::string& first_keys = "Home") {
  SCOPED_TRACE(scene);
  const Scratch scratch;
  WindowDriver window(scratch, scene);
  Value report = window.report();
  Stopwatch since_picture;
  for (int action = 0; action < actions; ++action) {
    if (visited.scenes.insert(report.child("title")->text).second)
      monkey.enter_scene(visited.methods);
    for (const Value& lane : report.child("lanes")->items)
      visited.methods.insert(lane.child("method")->text);

    const std::string commands =
        action == 0 ? "key " + first_keys : monkey.next_action(*report.child("controls"));
    WindowDriver::send(commands);
    // It waits a little for each answer, so that a slow build still sees every action. A menu takes
    // a few pictures to find its place.
    const double draws = report.child("draws")->number;
    const double settled =
        window.report().child("draws")->number + (commands.starts_with("key") ? 1 : 3);
    for (const Stopwatch watch;
         (report = window.report()).child("draws")->number < settled && watch.seconds() < 0.3;)
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    if (report.child("draws")->number > draws) since_picture = {};
    ASSERT_TRUE(window.running()) << "it stopped after " << action << " actions";
    ASSERT_LT(since_picture.seconds(), 60) << "it hung after " << action << " actions";

    // A number that is not one is drawn as a dash.
    for (const Value& text : report.child("texts")->items)
      ASSERT_THAT(words(text.text), testing::Each(Not(testing::AnyOf("–", "nan", "-nan", "inf"))))
          << to_json(report);
  }
  EXPECT_EQ(window.quit(), 0);
}

TEST(Window, SurvivesAMonkey) {
  const int actions = from_environment("SWEEPLAB_MONKEY_ACTIONS", 500);
  Monkey monkey(from_environment("SWEEPLAB_MONKEY_SEED", 1));
  Visited visited;
  let_loose(monkey, "four-solvers", actions, visited);
  for (const char* in_space : {"curving-pucks", "swinging-chain", "lesson-in-space"})
    let_loose(monkey, in_space, actions / 10, visited);

  // A run that never got anywhere would prove little. Where it wanders depends on timing as well as
  // on the seed, so it is taken to what it missed.
  const auto has_got_about = [&] {
    const auto& [scenes, methods] = visited;
    return count(scenes) >= std::clamp(actions / 500, 8, 30) && count(methods) >= 8 &&
           methods.contains("tgs") && methods.contains("ffd") && methods.contains("ipc");
  };
  const int wanted_tools = std::min(actions / 100, count(tools));
  for (const char* scene :
       {"ffd-stack", "ipc-slope", "car", "cloth", "lesson-avbd", "heavy-chain", "dominoes"})
    if (!has_got_about()) let_loose(monkey, scene, actions / 5, visited);
  for (int outing = 0; outing < 8 && monkey.tools_tried() < wanted_tools; ++outing)
    let_loose(monkey, "stack", actions / 5, visited, "n");

  std::cout << "visited " << visited.scenes.size() << " scenes and " << visited.methods.size()
            << " methods, and tried " << monkey.tools_tried() << " tools\n";
  EXPECT_TRUE(has_got_about());
  EXPECT_GE(monkey.tools_tried(), wanted_tools);
}

}  // namespace
}  // namespace sweeplab
