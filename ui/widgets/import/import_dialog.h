#pragma once

#include "core/table/import/import_file.h"

class QWidget;

namespace nico {

/// Where choices are kept for the next file with the same columns.
struct ImportMemory {
    RememberedChoices remembered;
    std::function<void(const QString& memoryKey, const QString& choices)> remember;

    /// For files that go into no clinic.
    static ImportMemory ofThisAccount();
};

struct ImportRequest {
    QString title;
    /// Whom it is for, if anyone.
    QString subtitle;
    QString acceptText;
    ImportMemory memory;
    ImportChoices given;
    /// Stores the kind's result while the form is still open, so that it stays if that fails or is declined.
    std::function<void(QWidget* form)> store;
};

/// Shows how the file is read, and lets the user change any of it. Returns their choices, with which the kind has its
/// result. Throws `ErrorKind::Cancelled` if they give up.
ImportChoices askHowToRead(QWidget* parent, const QString& path, const ImportKind& kind, const ImportRequest& request);

} // namespace nico
