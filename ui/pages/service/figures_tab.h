#pragma once

#include "core/records/care/figures.h"
#include "ui/desk/page.h"
#include "ui/widgets/document_view.h"

namespace nico {

/// Quit dates set and their outcomes, for a period.
class FiguresTab : public Page {
    Q_OBJECT

public:
    explicit FiguresTab(Desk& desk);

protected:
    void refresh() override;

private:
    void choosePeriod();
    void showFigures();

    QComboBox* m_period;
    QLineEdit* m_first;
    QLineEdit* m_last;
    QComboBox* m_followUp;
    QWidget* m_exports;
    DocumentView* m_view;
    std::optional<ServiceFigures> m_figures;
    Loader m_counting;
};

} // namespace nico
