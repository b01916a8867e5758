#include "ui/reports/letterhead.h"

#include "ui/reports/patients/patient_content.h"

#include <QBuffer>
#include <QDir>
#include <QImageReader>

namespace nico {

Document onLetterhead(Clinic& clinic, Document document)
{
    document.issuer = clinic.name();
    document.logo = QImage::fromData(QByteArray::fromBase64(clinic.setting("logo").toLatin1()));
    document.paper = paperOf(clinic);
    return document;
}

Document patientDocument(Clinic& clinic, const Patient& patient, const char* action, const QString& title,
                         const Blocks& blocks)
{
    clinic.audit(action, patient.id, patient.id);
    Document document = onLetterhead(clinic, {title, {}, patient.name, clinic.isDemo(), blocks});
    document.identity = identityLine(patient);
    return document;
}

Paper paperOf(Clinic& clinic)
{
    return fromName<Paper>(clinic.setting("paper").toStdString()).value_or(usualPaper());
}

void setPaper(Clinic& clinic, Paper paper)
{
    clinic.setClinicSetting("paper", qtNameOf(paper));
}

void setLogo(Clinic& clinic, const QString& path)
{
    // Enough for 600 dots an inch at its size on the page.
    constexpr QSize largest(900, 200);
    QBuffer png;
    if (!path.isEmpty()) {
        QImageReader reader(path);
        const QImage picture = reader.read();
        if (picture.isNull())
            fail(ErrorKind::BadInput,
                 tr("Cannot read %1: %2.").arg(QDir::toNativeSeparators(path), reader.errorString()));
        picture.scaled(largest.boundedTo(picture.size()), Qt::KeepAspectRatio, Qt::SmoothTransformation)
            .save(&png, "PNG");
    }
    clinic.setClinicSetting("logo", QString::fromLatin1(png.data().toBase64()));
}

} // namespace nico
