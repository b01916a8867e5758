#include "ui/workspace.h"

#include "core/clinic/commands/backups.h"
#include "core/clinic/commands/restore.h"
#include "core/clinic/views/administration.h"
#include "ui/desk/preferences.h"
#include "ui/pages/patients/patients_page.h"
#include "ui/pages/record/record_page.h"
#include "ui/pages/research/research_page.h"
#include "ui/pages/service/service_page.h"
#include "ui/pages/today_page.h"
#include "ui/reports/service/administration_content.h"
#include "ui/widgets/saved_notice.h"

#include <QApplication>
#include <QStackedWidget>

namespace nico {
namespace {

QPushButton* withIcon(QPushButton* button, const QString& icon, int size)
{
    button->setIcon(QIcon(u":/icons/%1.svg"_s.arg(icon)));
    button->setIconSize({size, size});
    button->setAccessibleName(button->text());
    button->setText(u"  "_s + button->text());
    return button;
}

} // namespace

Workspace::Workspace(std::unique_ptr<Clinic> clinic, const ClinicInfo& info, double deviceSpeed)
    : m_desk(std::move(clinic), info, deviceSpeed), m_lock(m_desk, this), m_stack(new QStackedWidget),
      m_status(named(heading({}, 14), "recordingStatus")), m_liveAlert(named(label(), "liveAlert")), m_backup(this)
{
    m_desk.setParent(this);
    auto* notice = new SavedNotice;
    connect(&m_desk, &Desk::saved, notice, &SavedNotice::announce);
    connect(&m_desk, &Desk::noticeWanted, notice,
            [notice](const QString& text, Tone tone) { notice->say(text, tone); });
    connect(m_stack, &QStackedWidget::currentChanged, notice, &SavedNotice::hideUnlessWarning);
    connect(&m_desk, &Desk::patientShown, notice, &SavedNotice::hideUnlessWarning);
    m_liveAlert->hide();
    auto* content = column({m_liveAlert, {m_stack, 1}, notice}, 12);
    const bool isCopy = m_desk.clinic().isResearchCopy;
    if (isCopy)
        content->insertWidget(
            0,
            named(label(tr("This is a research copy, with pseudonyms and shifted dates."), Tone::Note), "copyNotice"));
    if (m_desk.clinic().isDemo)
        content->insertWidget(0, named(label(QStringList{simulatedNotice(), tr("This is a demo clinic."),
                                                         demoPasswordHint(m_desk.clinic())}
                                                 .join(u' '),
                                             Tone::Warning),
                                       "demoNotice"));
    if (!info.isInUse())
        content->insertWidget(0, makeRestoredNotice());
    else if (!info.showsDemoPassword)
        setUsualClinic(info.folder);
    content->setContentsMargins(24, 16, 24, 16);
    fill(this, row({makeSideBar(), {content, 1}}, 0));

    goTo(isCopy ? Place::Research : Place::Today);

    connect(&m_desk, &Desk::patientWanted, this, [this](Id patient, Id session) {
        guarded(this, [&] { dynamic_cast<PatientsPage&>(*pageOf(Place::Patients)).showPatient(patient, session); });
        goTo(Place::Patients);
    });
    connect(&m_desk, &Desk::recordingWanted, this, [this](Id patient) {
        goTo(Place::Record);
        guarded(this, [&] { dynamic_cast<RecordPage&>(*pageOf(Place::Record)).record(patient); });
    });
    connect(&m_lock, &ScreenLock::closeWanted, this, &Workspace::closeWanted);
    connect(&m_desk, &Desk::secondConnectionMustClose, this, [this] {
        m_backup.abandon();
        backUpSoon();
    });
    m_backupWatch.callOnTimeout(this, &Workspace::backUpIfDue);
    backUpSoon();
}

// The pages use the desk, which would otherwise go first. Hiding them lets a field that is being edited finish.
Workspace::~Workspace()
{
    m_stack->hide();
    delete m_stack;
}

QWidget* Workspace::makeRestoredNotice()
{
    QBoxLayout* parts = row({{label(notInUseNotice(m_desk.clinic()), Tone::Warning), 1}}, 12);
    QWidget* notice = named(holding(parts), "restoredNotice");
    if (m_desk.clinic().user.isAdministrator())
        parts->addWidget(button(tr("Make it the clinic in use…"), "putToUse", [this, notice] {
            m_desk.run(this, putToUse);
            notice->hide();
            setUsualClinic(m_desk.clinic().folder);
            backUpSoon();
        }));
    return notice;
}

QWidget* Workspace::makeSideBar()
{
    QLabel* clinicName = label(m_desk.clinic().name);
    onSignal(&m_desk, &Desk::changed, clinicName, [this, clinicName] { clinicName->setText(m_desk.clinic().name); });
    auto* brand = column({heading(u"Nicoscope"_s, 19), clinicName}, 2);
    brand->setContentsMargins(12, 8, 8, 18);
    auto* bar = column({brand}, 3);
    for (const auto& [text, name] : {std::pair(tr("Today"), u"Today"_s),
                                     {tr("Patients"), u"Patients"_s},
                                     {tr("Record"), u"Record"_s},
                                     {tr("Research"), u"Research"_s},
                                     {tr("Service"), u"Service"_s}}) {
        const int index = sizeOf(m_places.buttons());
        const auto place = static_cast<Place>(index);
        QPushButton* entry =
            withIcon(button(text, qPrintable(u"go"_s + name), [this, place] { goTo(place); }), name.toLower(), 20);
        entry->setCheckable(true);
        entry->setShortcut(Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + index));
        entry->setToolTip(entry->shortcut().toString(QKeySequence::NativeText));
        m_places.addButton(entry, index);
        bar->addWidget(entry);
        if (m_desk.clinic().isResearchCopy && (place == Place::Today || place == Place::Record))
            entry->hide();
    }
    m_status->setContentsMargins(12, 14, 8, 0);
    QLabel* user = label(m_desk.clinic().user.name);
    user->setContentsMargins(12, 0, 8, 6);
    QPushButton* lock = withIcon(button(
                                     tr("Lock"), "lock", [this] { m_lock.lock(); }, ButtonKind::Link),
                                 u"lock"_s, 16);
    lock->setToolTip(QKeySequence(Qt::CTRL | Qt::Key_L).toString(QKeySequence::NativeText));
    bar->addLayout(
        column({m_status, stretch, user,
                withIcon(button(
                             tr("Manual"), "showHelp", [this] { emit helpWanted(); }, ButtonKind::Link),
                         u"help"_s, 16),
                lock,
                withIcon(button(
                             tr("Close clinic"), "closeClinic", [this] { emit closeWanted(); }, ButtonKind::Link),
                         u"close"_s, 16)},
               0),
        1);
    QWidget* side = named(holding(bar), "sideBar");
    bar->setContentsMargins(10, 12, 10, 12);
    side->setFixedWidth(176);
    return side;
}

QWidget* Workspace::pageOf(Place place)
{
    QWidget*& page = m_pages[static_cast<size_t>(place)];
    if (page)
        return page;
    switch (place) {
    case Place::Today:
        page = new TodayPage(m_desk);
        break;
    case Place::Patients:
        page = new PatientsPage(m_desk);
        break;
    case Place::Record: {
        auto* record = new RecordPage(m_desk);
        connect(record, &RecordPage::statusChanged, m_status, &QLabel::setText);
        connect(record, &RecordPage::statusChanged, &m_lock, &ScreenLock::setStatus);
        const auto showAlert = [this, record,
                                alert = std::make_shared<QString>()](const std::optional<QString>& changed) {
            *alert = changed.value_or(*alert);
            setLabel(m_liveAlert, m_stack->currentWidget() == record ? QString() : *alert, Tone::Alert);
        };
        connect(record, &RecordPage::alertChanged, m_liveAlert, showAlert);
        connect(m_stack, &QStackedWidget::currentChanged, record, [showAlert] { showAlert({}); });
        page = record;
        break;
    }
    case Place::Research:
        page = new ResearchPage(&m_desk);
        break;
    case Place::Service:
        page = new ServicePage(m_desk);
    }
    m_stack->addWidget(page);
    return page;
}

void Workspace::goTo(Place place)
{
    m_stack->setCurrentWidget(pageOf(place));
    m_places.button(static_cast<int>(place))->setChecked(true);
    pageOf(place)->setFocus();
}

QString Workspace::helpPage() const
{
    const auto place = static_cast<Place>(m_places.checkedId());
    if (place == Place::Research)
        return u"researcher"_s;
    return place == Place::Service ? u"service"_s : u"clinician"_s;
}

void Workspace::backUpSoon()
{
    if (!m_desk.clinic().isResearchCopy)
        m_backupWatch.start(std::chrono::seconds(5));
}

void Workspace::backUpIfDue()
{
    // A dialog may be changing the clinic's key.
    if (m_backup.isRunning() || QApplication::activeModalWidget())
        return;
    m_backupWatch.start(std::chrono::minutes(30));
    m_backup.start([this](const Progress& progress) -> Action {
        try {
            const auto clinic = m_desk.secondConnection(progress);
            updateLedgers(*clinic);
            if (viewBackups(*clinic).isDailyDue)
                backUpDaily(*clinic, progress);
            return [this] { emit m_desk.backedUp(); };
        } catch (const Error& error) {
            return [this, cause = messageOf(error)] {
                emit m_desk.noticeWanted(tr("Today's backup failed. %1").arg(cause), Tone::Warning);
            };
        }
    });
}

bool Workspace::mayClose()
{
    auto* research = dynamic_cast<ResearchPage*>(m_pages[static_cast<size_t>(Place::Research)]);
    auto* record = dynamic_cast<RecordPage*>(m_pages[static_cast<size_t>(Place::Record)]);
    return (!record || record->mayClose()) && (!research || research->mayClose());
}

} // namespace nico
