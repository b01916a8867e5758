#pragma once

#include "core/numeric/forecast/backtest.h"
#include "core/study/diaries/diary_set.h"
#include "ui/pages/research/workbench.h"
#include "ui/widgets/document_view.h"

namespace nico {

/// Paper C's study: the forecasting methods, compared on diaries of their own.
class BacktestTab : public QWidget {
    Q_OBJECT
public:
    explicit BacktestTab(Workbench& bench);

private:
    using Diaries = std::function<DiarySet(const Progress&)>;

    void openFile();
    void use(Diaries diaries);
    void run();
    void showReport();

    Workbench& m_bench;
    Diaries m_diaries;
    DiarySet m_set;
    BacktestPlan m_plan;
    Document m_comparison;
    /// With the chosen person's forecasts.
    Document m_report;
    QComboBox* m_person;
    QComboBox* m_design;
    QWidget* m_exports;
    DocumentView* m_view;
};

} // namespace nico
