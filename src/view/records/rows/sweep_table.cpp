#include "base/text.hpp"
#include "view/records/rows/system_figure.hpp"

namespace sweeplab {

DrawnTable draw_sweep_table(Canvas& canvas, const Shot& shot, bool hide_current, double room) {
  const int most_lines = std::clamp(static_cast<int>(room / canvas.look.px(29)) - 1, 2, 12);
  const Look& look = canvas.look;
  const RowsRecord& record = *shot.rows_record;
  const int forces =
      std::min(record.problem.size(),
               std::max(1, static_cast<int>(canvas.area().size().x / look.px(70)) - 1));
  const int first_force = window_start(shot.current_row, forces, record.problem.size());
  const double k_width = look.px(shot.place.iteration > 99 ? 46 : 26);
  const double column = (canvas.area().size().x - k_width) / (forces + 1);
  const bool has_error = record.samples[0].error.has_value() && !shot.hides_exact;
  double y = canvas.area().low.y + look.px(11);
  const auto put = [&](int place, const std::string& text, Colour colour) {
    canvas.text({canvas.area().low.x + k_width + place * column, y}, text, Type::body, colour,
                Align::right);
  };
  const auto put_number = [&](int place, double value) {
    put(place, fitting_number(look, value, Type::body, std::min(column - look.px(14), look.px(84))),
        look.theme.ink);
  };

  put(0, "k", look.theme.faint);
  for (int j = 0; j < forces; ++j) put(j + 1, subscripted("c", first_force + j), look.theme.faint);
  put(forces + 1, has_error ? "error" : "resid.", look.theme.faint);
  for (int k = std::max(0, shot.place.iteration - most_lines + 1); k <= shot.place.iteration; ++k) {
    y += look.px(29);
    put(0, std::to_string(k), look.theme.ink);
    const bool recorded = k <= count(record.history);
    std::vector<bool> done(record.problem.size(), recorded || k == record.iterations());
    bool complete = true;
    if (k > 0 && k == shot.place.iteration && recorded)
      for (const RowUpdate& update :
           std::span(record.history[k - 1].updates)
               .last(std::min<int>(count(record.history[k - 1].updates),
                                   record.moves_in(k) - shot.place.moves + (hide_current ? 1 : 0))))
        done[update.row] = complete = false;
    const std::vector<double>& c = k == 0     ? record.problem.c
                                   : recorded ? record.history[k - 1].c
                                              : record.final_c;
    for (int j = 0; j < forces; ++j) {
      if (done[first_force + j])
        put_number(j + 1, c[first_force + j]);
      else
        put(j + 1, "…", look.theme.faint);
    }
    if (complete)
      if (const auto measure = has_error ? record.samples[k].error : record.samples[k].residual)
        put_number(forces + 1, *measure);
  }
  return {y + look.px(14) - canvas.area().low.y, -1};
}

}  // namespace sweeplab
