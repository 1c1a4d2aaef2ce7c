#pragma once

#include "core/render/fleet.h"

namespace gpuvet {

/// How much room there is for columns, from a terminal's to a spreadsheet's.
enum class FleetDetail { Narrow, Page, Window, Spreadsheet };

doc::Table fleetTable(const Fleet &fleet, FleetDetail detail);

} // namespace gpuvet
