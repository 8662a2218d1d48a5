#include "base/packing.hpp"
#include "base/text.hpp"
#include "lab/document/assignments.hpp"
#include "lab/document/open_scene.hpp"
#include "lab/document/sources.hpp"
#include "lab/homework/review.hpp"
#include "lab/homework/work.hpp"
#include "lab/marking/owners.hpp"
#include "lab/marking/roster.hpp"
#include "lab/session/scene.hpp"
#include "physics/methods/registry.hpp"
#include "physics/methods/simulation.hpp"
#include "platform/files.hpp"
#include "scene/import.hpp"
#include "scene/import_matrix.hpp"
#include "scene/markup/lua.hpp"
#include "scene/obj_files.hpp"

#ifndef SWEEPLAB_READER
#define SWEEPLAB_READER "scene"
#endif

// Any input may be refused with an InputError. Anything else that goes wrong is a fault.
namespace sweeplab {
namespace {

void feed(std::string_view reader, const std::string& text) {
  if (reader == "scene") {
    load_scene(Document("fuzz", text));
  } else if (reader == "obj") {
    const Shape3 shape({hull_part(hull_of(vertices_in_obj(text, "fuzz")))});
    if (shape.radius > 1e-9 && !(shape.volume > 0)) std::abort();
  } else if (reader == "space") {
    // The text is a list of objects. They also take a step, which tries odd shapes on each other.
    const Lane lane =
        load_lane(Document("fuzz", R"({"dimensions": 3, "objects": )" + text + "}"), 0);
    if (count(lane.start.bodies) < 30) state_at(lane, 1);
  } else if (reader == "set") {
    const auto lines = split(text, '\n');
    const int lane = count(text) % 2;
    load_lane(with_assignments(open_document("never-overlap"), lane,
                               std::vector<std::string>(lines.begin(), lines.end())),
              lane);
  } else if (reader == "link") {
    unpacked_text(text, max_file_bytes);
    const OpenScene opened("#" + text);
  } else if (reader == "import") {
    // With no slash, a list can name only files in and beside the fuzzer's working folder.
    if (text.find_first_of("/\\") == std::string::npos)
      load_scene(Document("fuzz", import_scene("fuzz", text)));
  } else if (reader == "matrix") {
    const std::size_t cut = text.find('\f');
    const NamedText a{"A", text.substr(0, cut)};
    looks_like_matrix(a);
    load_scene(Document("fuzz", import_matrix(a,
                                              cut == text.npos ? std::nullopt
                                                               : std::optional(NamedText{
                                                                     "b", text.substr(cut + 1)}),
                                              false)));
  } else if (reader == "roster") {
    std::vector<Student> students = read_roster(text, "fuzz").students;
    give_stems(students);
    for (const Student& student : students)
      if (student.stem.empty() || student.stem.find_first_of("./\\") != std::string::npos)
        std::abort();
  } else if (reader == "paths") {
    std::vector<HandedIn> files;
    for (const std::string_view line : lines_of(text))
      files.push_back({std::string(line), 0, 0, [text] { return text; }});
    std::vector<Ownership> owners =
        find_owners(files, std::array{Student{"Ada King", {{"id", "1001"}}, "ada-king-1001"}});
    students_named_by(files, owners);
  } else if (reader == "motion") {
    static const HomeworkTask chain(load_lane(open_document("homework-chain"), 0));
    static const HomeworkTask springs(load_lane(open_document("homework-implicit-euler"), 0));
    judge(text.size() % 2 == 0 ? chain : springs, {"fuzz", text});
  } else if (reader == "script") {
    static const Lane lane = load_lane(open_document("stack"), 1);
    pieces_of_lua(text);
    Lane own = lane;
    own.method = &method_named("script");
    own.settings.solver.script = std::make_shared<const Script>(Script{text});
    if (!review_script(own, own.start, {text}, {own}).fault)
      record_step({std::make_shared<const Lane>(own), own.start, 0, 0, Depth::glance});
  } else {
    static const Lane lane = load_lane(open_document("stack"), 1);
    const auto is_short = [](const StudentTrace& trace) { return trace.lines.back().sweep < 1000; };
    if (std::ranges::all_of(read_student_trace(text, "fuzz", 3), is_short))
      judge({lane}, {"fuzz", text}, {text.size() % 2 == 0 ? Extent::whole : Extent::partial});
  }
}

}  // namespace
}  // namespace sweeplab

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  try {
    sweeplab::feed(SWEEPLAB_READER, sweeplab::decode_text({data, size}, "fuzz"));
  } catch (const sweeplab::InputError&) {
    return 0;
  } catch (const sweeplab::Diverged&) {
    return 0;
  }
  return 0;
}
