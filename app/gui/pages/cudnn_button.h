#pragma once

#include "app/gui/state/session.h"

class QPushButton;

namespace gpuvet::gui {

/// "Get cuDNN": says what it would download, and does so once the user agrees.
QPushButton *cudnnButton(Session &session);

/// Whether the card shown in detail is one of this machine's, and missed its convolution for want of cuDNN.
bool lacksCudnn(const Session &session);

} // namespace gpuvet::gui
