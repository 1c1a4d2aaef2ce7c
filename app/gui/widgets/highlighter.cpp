#include "app/gui/widgets/highlighter.h"

#include "app/gui/look/theme.h"

#include <QRegularExpression>

namespace gpuvet::gui {

void Highlighter::highlightBlock(const QString &text) {
    static const QRegularExpression tokens(
        R"(((?:^|\s)(?:: ')?#.*)|("(?:[^"\\]|\\.)*+"|'[^']*+')|)"
        R"((?<![\w./-])(export|unset|set|setenv|unsetenv|if|then|elif|else|fi|end|endif|for|in|import|from|as|def|return|)"
        R"(try|except|and|or|not)(?![\w./-])|\b([A-Z][A-Z0-9]*+(?:_[A-Z0-9]++)++)\b)");
    const std::array colors{theme().muted, theme().good, theme().seriesColor(3), theme().accent};
    for (const QRegularExpressionMatch &match : tokens.globalMatch(text))
        setFormat(static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength()),
                  colors.at(match.lastCapturedIndex() - 1));
}

} // namespace gpuvet::gui
