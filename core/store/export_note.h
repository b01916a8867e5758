#pragma once

#include "core/store/store.h"

namespace nico {

/// While one exists, the clinic's folder says where an export is being written. If the program is killed meanwhile,
/// the next login can clear away the draft, which is not encrypted.
class ExportNote {
public:
    ExportNote(Store& store, const QString& exportPath);
    ~ExportNote();
    Q_DISABLE_COPY_MOVE(ExportNote)

    static void clearAbandonedDrafts(Store& store);

private:
    QString m_path;
};

} // namespace nico
