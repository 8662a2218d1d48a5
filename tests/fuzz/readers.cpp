#include "base/packing.hpp"
#include "base/text.hpp"
#include "lab/course/homework.hpp"
#include "lab/document/assignments.hpp"
#include "lab/document/open_scene.hpp"
#include "lab/document/sources.hpp"
#include "lab/session/scene.hpp"
#include "platform/files.hpp"
#include "scene/import.hpp"

#ifndef SWEEPLAB_READER
#define SWEEPLAB_READER "scene"
#endif

// Any input may be refused with an InputError. Anything else that goes wrong is a fault.
namespace sweeplab {
namespace {

void feed(std::string_view reader, const std::string& text) {
  if (reader == "scene") {
    load_scene(Document("fuzz", text));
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
  } else {
    static const Lane lane = load_lane(open_document("stack"), 1);
    const StudentTrace trace = read_student_trace(text, "fuzz", 3);
    if (trace.lines.back().sweep < 1000) verify_trace(lane, lane.start, trace);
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
  }
  return 0;
}
