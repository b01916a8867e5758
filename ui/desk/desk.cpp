#include "ui/desk/desk.h"

#include "ui/desk/preview_dialog.h"
#include "ui/widgets/waiting.h"

#include <QShowEvent>

namespace nico {

void Desk::inBackground(QWidget* parent, const QString& caption,
                        const std::function<void(Clinic&, const Progress&)>& work) const
{
    waitFor(parent, caption, [&, store = clinicForTask()](const Progress& progress) { work(*store, progress); });
}

void Desk::withClinicAlone(QWidget* parent, const std::function<void(Clinic&)>& work)
{
    requireNoRecording();
    emit aloneWanted();
    waitFor(
        parent, tr("Changing the clinic's key"), [&](const Progress&) { work(*m_clinic); }, Cancel::NotAllowed);
}

void Desk::show(QWidget* parent, const Document& document, const QString& stem)
{
    emit saved(previewDocument(parent, document, stem));
}

void Desk::noteView(Id patient)
try {
    m_clinic->audit(patient == 0 ? "patient.list" : "patient.view", patient, patient);
} catch (const Error& error) {
    emit said(messageOf(error), Tone::Warning);
}

void Desk::requireNoRecording() const
{
    if (isRecording)
        fail(ErrorKind::Denied, tr("Let the recording end first."));
}

Page::Page(Desk& desk) : m_desk(desk)
{
    connect(&desk, &Desk::changed, this, &Page::refreshIfShown);
}

void Page::showEvent(QShowEvent* event)
{
    if (!event->spontaneous())
        guarded(this, [this] { refresh(); });
}

void Page::refreshIfShown()
{
    if (isVisible())
        guarded(this, [this] { refresh(); });
}

} // namespace nico
