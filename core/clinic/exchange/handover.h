#pragma once

#include "core/clinic/views/session.h"

namespace nico {

class ExportNote;

/// All of a patient's data, for them or for another service.
struct Handover {
    QString folder;
    ReportChart chart;
    QByteArray rows;
    QByteArray fhir;
    std::shared_ptr<ExportNote> note;

    /// Writes the report as `report.pdf`, every stored row as `record.json`, and `fhir.json`: all three or none.
    void write(const std::function<void(const QString& path)>& writeReport) const;
};

/// Throws unless the folder is new or empty.
Handover prepareHandover(Clinic& clinic, Id patient, const QString& folder);

} // namespace nico
