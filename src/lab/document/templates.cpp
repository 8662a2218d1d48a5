#include "lab/document/templates.hpp"

#include "base/embedded.hpp"
#include "base/text.hpp"

namespace sweeplab {

Document Template::document() const {
  return {"untitled", std::string(embedded(fmt::format("assets/templates/{}.json", name)))};
}

}  // namespace sweeplab
