#pragma once

#include "app/gui/widgets/panel.h"
#include "core/model/plan.h"

class QCheckBox;

namespace gpuvet::gui {

/// Edits the convolution's part of a plan, in place.
class BenchOptions : public Panel {
public:
    explicit BenchOptions(TestPlan &plan);

private:
    void apply();

    TestPlan &m_plan;
    QCheckBox *m_full;
    QCheckBox *m_custom;
    std::array<QSpinBox *, 6> m_shape;
    QLineEdit *m_cudnn;
};

} // namespace gpuvet::gui
