#pragma once

#include "core/render/document.h"
#include "core/render/redact.h"

namespace gpuvet {

/// Also each format's file name suffix.
enum class ShareFormat { Png, Pdf, Html, Markdown, Text, Json };
constexpr auto enumNames(ShareFormat) {
    return std::array{"png", "pdf", "html", "md", "txt", "json"};
}

/// The report card: what a helpdesk wants to know, and what every shared format shows.
doc::Document reportCard(const Report &report, Privacy privacy = Privacy::Private);

/// The report as HTML, Markdown, plain text or JSON. PNG and PDF need Qt Gui: see app/picture/picture.h.
QString shareAsText(const Report &report, ShareFormat format, Privacy privacy = Privacy::Private);

} // namespace gpuvet
