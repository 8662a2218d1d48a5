#pragma once

#include <cstdlib>
#include <memory>
#include <string>

// What the page does for the program. imports.js passes each call on to page.js.
extern "C" {

void page_schedule_turn(double seconds);
void page_schedule_jobs();

int page_width();
int page_height();
double page_pixel_ratio();
void page_show_frame();
void page_set_title(const char* title);
void page_set_full_screen(bool full);
void page_set_text_state(bool pointing, bool typing);
void page_copy(const char* text, const char* news);

void page_open_file_picker();
/// The paths are parted by line feeds.
void page_download(const char* path);
void page_download_text(const char* name, const char* text);

bool page_store(const char* name, const char* text);
void page_remove_stored(const char* name);
void page_remember_tab(const char* text);
void page_set_work_at_risk(bool at_risk);

// The caller frees these.
char* page_stored_names();
char* page_read_stored(const char* name);
char* page_recall_tab();
char* page_clipboard();
char* page_address();
char* page_html();
char* page_own_scene();
}

namespace sweeplab::platform {

inline std::string take_text(char* text) {
  const std::unique_ptr<char, decltype(&std::free)> owner(text, std::free);
  return text;
}

}  // namespace sweeplab::platform
