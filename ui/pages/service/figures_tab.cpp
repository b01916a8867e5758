#include "ui/pages/service/figures_tab.h"

#include "core/base/text/dates.h"
#include "core/clinic/views/figures.h"
#include "ui/reports/service/service_content.h"
#include "ui/widgets/form_dialog.h"

namespace nico {
namespace {

struct Period {
    QString label;
    QDate first;
    QDate last;
};

std::vector<Period> usualPeriods()
{
    const QDate day = today(), quarter(day.year(), (day.month() - 1) / 3 * 3 + 1, 1), year(day.year(), 1, 1),
                april(day.year() - (day.month() < 4), 4, 1);
    return {{tr("The last 12 months"), day.addYears(-1).addDays(1), day},
            {tr("This quarter"), quarter, quarter.addMonths(3).addDays(-1)},
            {tr("Last quarter"), quarter.addMonths(-3), quarter.addDays(-1)},
            {tr("This year"), year, year.addYears(1).addDays(-1)},
            {tr("Last year"), year.addYears(-1), year.addDays(-1)},
            {tr("April to March"), april, april.addYears(1).addDays(-1)},
            {tr("All time"), QDate(2000, 1, 1), day.addYears(1)}};
}

} // namespace

FiguresTab::FiguresTab(Desk& desk)
    : Page(desk), m_period(comboBox("period")), m_first(lineEdit("from")), m_last(lineEdit("to")),
      m_followUp(comboBox("followUp")), m_view(new DocumentView("figures")),
      m_counting(desk, [this](const QString& failure) {
          m_view->setBlocks({Paragraph{failure, Tone::Warning}});
      })
{
    for (const Period& period : usualPeriods())
        m_period->addItem(period.label);
    m_period->setPlaceholderText(tr("Other dates"));
    m_period->setCurrentIndex(desk.clinic().isResearchCopy ? m_period->count() - 1 : 0);
    for (const int weeks : followUpWeeks)
        m_followUp->addItem(tr("%1 weeks").arg(weeks));
    const auto saveWorkbook = [this, &desk] {
        const ServiceFigures figures = m_figures.value();
        if (const QString path = askWhereToSave(this, u"service-figures"_s, u"xlsx"_s); !path.isEmpty()) {
            writeServiceWorkbook(desk.fetch(this, viewFiguresLetterhead), figures, path);
            emit desk.saved(path);
        }
    };
    m_exports = holding(column({stretch, row({button(tr("Save as %1…").arg(u"xlsx"), "figuresWorkbook", saveWorkbook),
                                              button(
                                                  tr("Report"), "serviceReport",
                                                  [this, &desk] {
                                                      const ServiceFigures figures = m_figures.value();
                                                      desk.show(this,
                                                                serviceReport(desk.fetch(this, viewFiguresLetterhead),
                                                                              figures, m_followUp->currentIndex()),
                                                                u"service-report"_s);
                                                  },
                                                  ButtonKind::Primary)},
                                             8)},
                               0));
    m_exports->setEnabled(false);
    setContent(column({row({{captioned(tr("Period"), m_period), 4},
                            {captioned(tr("Quit dates from"), m_first), 3},
                            {captioned(tr("Until"), m_last), 3},
                            {captioned(tr("Follow-up"), m_followUp), 3},
                            {stretch, 2},
                            m_exports}),
                       {m_view, 1}},
                      4));

    onSignal(m_period, &QComboBox::activated, this, [this] { refresh(); });
    onSignal(m_followUp, &QComboBox::activated, this, [this] { showFigures(); });
    for (QLineEdit* field : {m_first, m_last}) {
        onSignal(field, &QLineEdit::editingFinished, this, [this, field] {
            if (!field->isModified())
                return;
            field->setModified(false);
            m_period->setCurrentIndex(-1);
            refresh();
        });
    }
}

void FiguresTab::choosePeriod()
{
    if (m_period->currentIndex() < 0)
        return;
    const Period period = usualPeriods()[m_period->currentIndex()];
    m_first->setText(formatDate(period.first));
    m_last->setText(formatDate(period.last));
}

void FiguresTab::refresh()
{
    choosePeriod();
    m_exports->setEnabled(false);
    m_figures.reset();
    // The dates stay in sight when they are what is wrong.
    const auto count = [first = m_first->text(), last = m_last->text()](Clinic& clinic, const Progress& progress) {
        return viewFigures(clinic, parseDate(first), parseDate(last), progress);
    };
    m_counting.load(count, [this](ServiceFigures figures) {
        m_figures = std::move(figures);
        showFigures();
    });
}

void FiguresTab::showFigures()
{
    if (!m_figures)
        return;
    m_view->setBlocks(serviceBlocks(*m_figures, m_followUp->currentIndex()));
    m_exports->setEnabled(true);
}

} // namespace nico
