#pragma once

// Makers of small widgets and layouts. Text given to any of them is never read as markup.

#include "app/gui/look/theme.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>

#include <functional>
#include <variant>

namespace gpuvet::gui {

using Action = std::function<void()>;

/// Selectable text that wraps.
QLabel *paragraph(const QString &text = {}, Type type = Type::Body);
/// Selectable text on one line.
QLabel *label(const QString &text = {}, Type type = Type::Body);
/// Hides the label while it has nothing to say.
void setTextOrHide(QLabel *label, const QString &text);
/// Qt guesses whether a tooltip is markup, so this one is markup that shows the text as it is.
QString plainToolTip(const QString &text);

QPushButton *button(const QString &text, const Action &action);
/// Runs `copy`, and says on its face that it has.
QPushButton *copyButton(const QString &text, const Action &copy);
void copyText(const QString &text);

QLineEdit *lineEdit(const QString &name, const QString &placeholder);
QSpinBox *spinBox(const QString &name, int least, int most, int value);

struct Choice {
    QString text;
    QString key;
};
QComboBox *comboBox(const QString &name, const Action &chosen);
/// Keeps the current choice if it is still on offer, and leaves an open list alone if nothing has changed.
void setChoices(QComboBox *box, const std::vector<Choice> &choices);
QString chosenKey(const QComboBox *box);

struct Stretch {};
struct LayoutPart {
    LayoutPart(QWidget *widget, int stretch = 0) : item(widget), stretch(stretch) {}
    LayoutPart(QLayout *layout, int stretch = 0) : item(layout), stretch(stretch) {}
    LayoutPart(Stretch space) : item(space), stretch(1) {}

    std::variant<QWidget *, QLayout *, Stretch> item;
    int stretch;
};
QBoxLayout *row(std::initializer_list<LayoutPart> parts, int spacing = 8);
QBoxLayout *column(std::initializer_list<LayoutPart> parts, int spacing = 8);
/// A widget around a layout, so that it can be hidden as one.
QWidget *group(QLayout *layout);
/// A control under its caption, which is its accessible name.
QWidget *captioned(QWidget *control);
void clearLayout(QLayout *layout);

} // namespace gpuvet::gui
