#include "ui/pages/workspace.h"

#include "ui/pages/patients/patients_page.h"
#include "ui/pages/record/record_page.h"
#include "ui/pages/research/research_page.h"
#include "ui/pages/service_page.h"
#include "ui/pages/today_page.h"

#include "ui/widgets/saved_notice.h"

namespace nico {

Workspace::Workspace(std::unique_ptr<Clinic> clinic, double deviceSpeed)
    : m_desk(std::move(clinic), deviceSpeed), m_pages(new QStackedWidget), m_record(new RecordPage(m_desk))
{
    auto* patients = new PatientsPage(m_desk);
    for (QWidget* page : std::initializer_list<QWidget*>{new TodayPage(m_desk), patients, m_record,
                                                         new ResearchPage(&m_desk), new ServicePage(m_desk)})
        m_pages->addWidget(page);
    auto* notice = new SavedNotice;
    connect(&m_desk, &Desk::saved, notice, &SavedNotice::announce);
    connect(m_pages, &QStackedWidget::currentChanged, notice, &QWidget::hide);
    connect(&m_desk, &Desk::patientShown, notice, &QWidget::hide);
    auto* content = column({{m_pages, 1}, notice}, 12);
    if (m_desk.clinic().isDemo())
        content->insertWidget(
            0, named(label(simulatedNotice() + u' ' + tr("This is a demo clinic."), Tone::Warning), "demoNotice"));
    content->setContentsMargins(24, 16, 24, 16);
    fill(this, row({makeSideBar(), {content, 1}}, 0));

    goTo(m_pages->widget(0));

    connect(&m_desk, &Desk::patientWanted, this, [this, patients](Id patient, Id session) {
        guarded(this, [&] { patients->showPatient(patient, session); });
        goTo(patients);
    });
    connect(&m_desk, &Desk::recordingWanted, this, [this](Id patient) {
        goTo(m_record);
        guarded(this, [&] { m_record->prepareFor(patient); });
    });
}

// The pages use the desk, which would otherwise go first. Hiding them lets a field that is being edited finish.
Workspace::~Workspace()
{
    m_pages->hide();
    delete m_pages;
}

QWidget* Workspace::makeSideBar()
{
    QLabel* clinicName = label(m_desk.clinic().name());
    onSignal(&m_desk, &Desk::changed, clinicName, [this, clinicName] { clinicName->setText(m_desk.clinic().name()); });
    auto* brand = column({heading(u"Nicoscope"_s, 19), clinicName}, 2);
    brand->setContentsMargins(14, 8, 8, 18);
    auto* bar = column({brand}, 3);
    for (const auto& [text, name] : {std::pair(tr("Today"), "goToday"),
                                     {tr("Patients"), "goPatients"},
                                     {tr("Record"), "goRecord"},
                                     {tr("Research"), "goResearch"},
                                     {tr("Service"), "goService"}}) {
        const int index = sizeOf(m_places.buttons());
        QPushButton* place = button(text, name, [this, index] { goTo(m_pages->widget(index)); });
        place->setCheckable(true);
        place->setShortcut(Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + index));
        m_places.addButton(place, index);
        bar->addWidget(place);
    }
    QLabel* status = named(heading({}, 14), "recordingStatus");
    status->setContentsMargins(14, 14, 8, 0);
    connect(m_record, &RecordPage::statusChanged, status, &QLabel::setText);
    bar->addWidget(status);
    bar->addStretch();
    bar->addWidget(button(tr("Close clinic"), "closeClinic", [this] { emit closeWanted(); }));
    QWidget* side = named(holding(bar), "sideBar");
    bar->setContentsMargins(10, 12, 10, 12);
    side->setFixedWidth(176);
    return side;
}

void Workspace::goTo(QWidget* page)
{
    m_pages->setCurrentWidget(page);
    m_places.button(m_pages->currentIndex())->setChecked(true);
    page->setFocus();
}

bool Workspace::mayClose()
{
    return !m_record->isRecording() ||
           confirm(this, tr("A session is being recorded. Close anyway? It is kept as an incomplete session."),
                   tr("Close"));
}

} // namespace nico
