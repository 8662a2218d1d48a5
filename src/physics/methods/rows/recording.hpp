#pragma once

#include "physics/methods/rows/row_method.hpp"

namespace sweeplab {

/// Takes the method's step, and keeps every solve of it.
std::unique_ptr<Record> record_rows(const RowMethod& method, const RecordRequest& request);

/// One of the `lesson_quantities` of such a record.
std::optional<double> value_in_rows(const Record& record, const Quantity& quantity);

}  // namespace sweeplab
