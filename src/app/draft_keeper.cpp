#include "app/draft_keeper.hpp"

namespace sweeplab {

void DraftKeeper::follow(const App& app) {
  if (app.host.browser == nullptr) return;
  if (!packer_) packer_.emplace(app.host.wake);
  packer_->deliver();

  Summary now{app.editor.open().scene(), app.editor.open().lesson_step(),
              app.sharing.opening_here()};
  if (app.editor.typed.fault) now.opening.typed = app.editor.typed.text;
  // A lesson invites experiments, and leaves them behind at its next step.
  now.opening.unsaved = app.editor.typed.fault || app.editor.typed_script.fault ||
                        (app.editor.open().unsaved() && !app.editor.open().only_experiments());
  if (app.stage.session().playing() && kept_) now.opening.cursor = kept_->opening.cursor;
  if (now == kept_ || packer_->busy()) return;
  kept_ = now;

  if (now.opening.unsaved) app.host.browser->mark_draft_stale();
  packer_->start([browser = app.host.browser, open = app.editor.open(), now]() -> Worker::Delivery {
    try {
      return [browser, now, fragment = fragment_of(open.bookmark(now.opening))] {
        browser->keep_draft(fragment, now.opening.unsaved);
      };
    } catch (const InputError&) {
      return [] {};  // It is too large to keep, so leaving the page will ask first.
    }
  });
}

}  // namespace sweeplab
