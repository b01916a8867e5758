#include "ui/desk/desk.h"

#include "core/base/sequence.h"
#include "core/clinic/views/administration.h"
#include "ui/desk/preview_dialog.h"

#include <QPointer>
#include <QScopeGuard>

namespace nico {
namespace {

/// The worker cannot wait for the user. So a command whose questions are not among these fails, and is run again.
void runWithAnswers(Clinic& clinic, const Confirmations& answered, const Action& command)
{
    clinic.ask = [&](const Confirmations& questions) {
        return std::ranges::all_of(questions,
                                   [&](const Confirmation& question) { return contains(answered, question); });
    };
    const auto forget = qScopeGuard([&] { clinic.ask = nullptr; });
    command();
}

void askUser(QWidget* parent, const Confirmations& questions, Confirmations& answered)
{
    for (const Confirmation& one : questions) {
        if (contains(answered, one))
            continue;
        if (!confirm(parent, one.question, one.goOn))
            fail(ErrorKind::Cancelled, {});
        answered.push_back(one);
    }
}

} // namespace

Desk::Desk(std::unique_ptr<Clinic> opened, ClinicInfo info, double speed)
    : deviceSpeed(speed), m_info(std::move(info)), m_worker(std::move(opened))
{
    m_worker.post([this](Clinic& clinic) {
        clinic.warn = [this](const QString& warning) {
            QMetaObject::invokeMethod(
                this, [this, warning] { emit noticeWanted(warning, Tone::Warning); }, Qt::QueuedConnection);
        };
    });
}

void Desk::await(QWidget* parent, const QString& caption, const Work& work, Cancel cancel)
{
    waitFor(
        parent, caption,
        [&](const Progress& progress) {
            m_worker.call([&](Clinic& clinic) { work(clinic, progress); }, progress.stop);
        },
        cancel);
}

PatientChart Desk::fetchChart(QWidget* parent, Id patient)
{
    return fetch(parent, [&](Clinic& clinic) { return viewChart(clinic, patient); });
}

void Desk::awaitCommand(QWidget* parent, const QString& caption, const Work& work, Cancel cancel)
{
    // A refusal too may mean that the page is out of date.
    const auto refresh = qScopeGuard([this] { noteChange(); });
    Confirmations answered;
    const auto command = [&](Clinic& clinic, const Progress& progress) {
        runWithAnswers(clinic, answered, [&] { work(clinic, progress); });
    };
    while (true) {
        try {
            return await(parent, caption, command, cancel);
        } catch (const ConfirmationNeeded& needed) {
            askUser(parent, needed.questions, answered);
        }
    }
}

void Desk::post(std::function<Action(Clinic&)> job, std::function<void(const Action&)> deliver)
{
    ++m_posted;
    m_worker.post([this, job = std::move(job), deliver = std::move(deliver)](Clinic& clinic) {
        Action answer;
        try {
            answer = job(clinic);
        } catch (...) {
            answer = [failure = std::current_exception()] { std::rethrow_exception(failure); };
        }
        const auto arrive = [this, answer, deliver] {
            --m_posted;
            deliver(answer);
        };
        QMetaObject::invokeMethod(this, arrive, Qt::QueuedConnection);
    });
}

void Desk::submit(QWidget* owner, const ClinicWorker::Job& command, const Confirmations& answered,
                  const std::function<void(const Action&)>& done)
{
    const auto job = [=](Clinic& clinic) -> Action {
        runWithAnswers(clinic, answered, [&] { command(clinic); });
        return [] {};
    };
    post(job, [=, this, owner = QPointer(owner)](const Action& outcome) {
        noteChange();
        if (!owner)
            return;
        const Action finish = [&] {
            try {
                outcome();
            } catch (const ConfirmationNeeded& needed) {
                Confirmations all = answered;
                askUser(owner, needed.questions, all);
                submit(owner, command, all, done);
            }
        };
        done ? done(finish) : void(guarded(owner, finish));
    });
}

ClinicAccess Desk::accessFor(const Progress& progress)
{
    return [this, stop = progress.stop](const ClinicWorker::Job& job) { m_worker.call(job, stop); };
}

std::unique_ptr<Clinic> Desk::secondConnection(const Progress& progress)
{
    std::unique_ptr<Clinic> second;
    m_worker.call([&](Clinic& clinic) { second = clinic.reopen(); }, progress.stop);
    return second;
}

void Desk::closeOtherConnections()
{
    requireNoRecording();
    emit secondConnectionMustClose();
}

void Desk::requireNoRecording() const
{
    if (isRecording)
        fail(ErrorKind::Denied, nico::tr("Let the recording end first."));
}

void Desk::noteChange()
{
    const auto read = [this](Clinic& clinic) { return [this, info = viewClinic(clinic)] { m_info = info; }; };
    post(read, [this](const Action& take) {
        try {
            take();
        } catch (const std::exception& error) {
            emit noticeWanted(messageOf(error), Tone::Warning);
        }
        emit changed();
    });
}

QWidget* Desk::unlessResearchCopy(QWidget* control) const
{
    if (!m_info.isResearchCopy)
        return control;
    QWidget* cover = holding(row({control}));
    cover->hide();
    return cover;
}

void Desk::show(QWidget* parent, const Document& document, const QString& stem)
{
    emit saved(previewDocument(parent, document, stem));
}

} // namespace nico
