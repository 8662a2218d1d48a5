#pragma once

#include "app/app.hpp"
#include "ui/panels/panels.hpp"

namespace sweeplab::ui {

void handle_keys(Shell& shell, App& app);
KeyHelp describe_keys(const Host& host);

}  // namespace sweeplab::ui
