#pragma once

#include "app/gui/state/session.h"
#include "app/gui/widgets/controls.h"

namespace gpuvet::gui {

class ProgressRow;

/// The machine, its cards, and the window's one primary button, whose place progress takes during a run.
class Sidebar : public QWidget {
public:
    /// `checking` is called as a check starts.
    Sidebar(Session &session, Action checking);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    QWidget *makeCheckButtons();
    void refresh();
    void check(Level level, double burnInSeconds = 0);
    void askForBurnIn();

    Session &m_session;
    Action m_checking;
    QLabel *m_machine = paragraph({}, Type::Caption);
    QLabel *m_noCards = paragraph({}, Type::Muted);
    ProgressRow *m_progress;
    QPushButton *m_check = nullptr;
    QWidget *m_checkButtons;
};

} // namespace gpuvet::gui
