#pragma once

#include "app/gui/widgets/panel.h"
#include "core/model/report.h"

namespace gpuvet::gui {

/// Findings, each with its evidence and a fix to copy. It is hidden while it has none.
class FindingList : public Panel {
public:
    explicit FindingList(const QString &title);
    /// The report names the cards that the findings concern.
    void setFindings(const std::vector<Finding> &findings, const Report &report);

    struct Entry {
        Tone tone = Tone::Info;
        QString summary;
        QString reference;
        QString evidence;
        QString fix;
        QStringList commands;
        bool operator==(const Entry &) const = default;
    };
    static QWidget *viewOf(const Entry &entry);

private:
    void showMore();

    std::vector<Entry> m_entries;
    std::size_t m_shown = 0;
    QBoxLayout *m_list = column({}, 14);
    QPushButton *m_more;
};

} // namespace gpuvet::gui
