#pragma once

#include "lab/sandbox/object_edits.hpp"

namespace sweeplab {

// Changes to the list of a scene's objects. Each throws InputError or PlacedError if it cannot be
// made, and ignores an index that is not in the list.

/// Indices into the scene's "objects".
using Selection = std::vector<int>;
std::vector<bool> as_marks(const Selection& selection, int objects);

Document with_object(const Document& document, std::string_view json);
/// Any ties that end on them go too, and so do their sliders and probes.
Document without_objects(const Document& document, const Selection& selection);
/// The same, but for the probes.
Document without_entries(const Document& document, std::vector<bool> removed);
/// For an object that is about to be renamed: with the new name in every tie that ends on it.
Document with_ties_following_name(const Document& document, int object, const std::string& name);
/// With copies at the end of the list, of them and of the ties among them.
Document with_copies(const Document& document, const Selection& selection);
/// With a box for each body of a stack or a pyramid, so that each can be named.
Document with_boxes_apart(const Document& document, int object);

/// If a lane's method cannot run its objects, with one that can.
Document with_suitable_methods(Document document);

}  // namespace sweeplab
