#include "ui/reports/letterhead.h"

#include <QBuffer>
#include <QDir>
#include <QImageReader>

namespace nico {

Document onLetterhead(const ClinicInfo& clinic, Document document)
{
    document.issuer = clinic.name;
    document.logo = QImage::fromData(clinic.logo);
    document.paper = clinic.paper.value_or(usualPaper());
    return document;
}

QString patientLine(const Patient& patient)
{
    if (patient.died.isValid())
        return identityLine(patient) + u" · "_s + tr("Died on %1").arg(formatDate(patient.died));
    return identityLine(patient) + (patient.pregnant ? u" · "_s + tr("Pregnant") : QString());
}

QString namedPatientLine(const Patient& patient)
{
    return patient.name + u" · "_s + patientLine(patient);
}

QString identityLine(const Patient& patient)
{
    return tr("Born %1 (age %2) · ID %3")
        .arg(formatDate(patient.born), formatNumber(patient.ageOn(today())), patient.code);
}

Document patientDocument(const PatientChart& chart, const QString& title, const Blocks& blocks)
{
    const Patient& patient = chart.record.patient;
    return onLetterhead(chart.clinic, {.title = title,
                                       .subject = patient.name,
                                       .simulated = chart.clinic.isDemo,
                                       .blocks = blocks,
                                       .identity = identityLine(patient)});
}

QByteArray readLogo(const QString& path)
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
    return png.data();
}

} // namespace nico
