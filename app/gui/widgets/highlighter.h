#pragma once

#include <QSyntaxHighlighter>

namespace gpuvet::gui {

/// Colours comments, strings, keywords and variable names. The snippets' languages are alike enough for one set of
/// rules.
class Highlighter : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString &text) override;
};

} // namespace gpuvet::gui
