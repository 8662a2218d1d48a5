#include "ui/draft_keeper.hpp"

namespace sweeplab::ui {

void DraftKeeper::follow(const App& app) {
  if (app.browser == nullptr) return;
  if (!packer_) packer_.emplace(platform::Window::wake);
  packer_->deliver();

  Summary now{app.open.scene(), app.open.lesson_step(), app.opening_here()};
  if (app.editor_fault) now.opening.typed = app.editor_text;
  // A lesson invites experiments, and leaves them behind at its next step.
  now.opening.unsaved = app.editor_fault || (app.open.unsaved() && !app.open.only_experiments());
  if (app.session->playing() && kept_) now.opening.cursor = kept_->opening.cursor;
  if (now == kept_ || packer_->busy()) return;
  kept_ = now;

  if (now.opening.unsaved) app.browser->mark_draft_stale();
  packer_->start([browser = app.browser, open = app.open, now]() -> Worker::Delivery {
    try {
      return [browser, now, fragment = fragment_of(open.bookmark(now.opening))] {
        browser->keep_draft(fragment, now.opening.unsaved);
      };
    } catch (const InputError&) {
      return [] {};  // It is too large to keep, so leaving the page will ask first.
    }
  });
}

}  // namespace sweeplab::ui
