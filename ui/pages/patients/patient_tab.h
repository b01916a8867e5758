#pragma once

#include "ui/desk/page.h"
#include "ui/widgets/document_view.h"

namespace nico {

/// One tab of the chosen patient's chart. It draws nothing until it is in sight.
class PatientTab : public Page {
    Q_OBJECT

public:
    explicit PatientTab(Desk& desk) : Page(desk)
    {
        // The panel reads the chart anew, and hands it on.
        disconnect(&desk, &Desk::changed, this, nullptr);
        layout()->setContentsMargins(0, 10, 0, 0);
    }

    void setChart(std::shared_ptr<const PatientChart> chart)
    {
        m_chart = std::move(chart);
        m_isStale = true;
        refreshIfShown();
    }

protected:
    virtual void showChart() = 0;

    [[nodiscard]] const PatientChart& chart() const { return *m_chart; }
    [[nodiscard]] const PatientRecord& record() const { return m_chart->record; }
    [[nodiscard]] Id patient() const { return record().patient.id; }

private:
    void refresh() final
    {
        if (!m_isStale)
            return;
        showChart();
        m_isStale = false;
        reveal();
    }

    std::shared_ptr<const PatientChart> m_chart;
    bool m_isStale = false;
};

} // namespace nico
