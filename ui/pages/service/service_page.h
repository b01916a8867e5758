#pragma once

#include "ui/desk/desk.h"

namespace nico {

/// The service's figures, exports, users, audit trail, backups and settings. A clinician sees what they may use.
class ServicePage : public QWidget {
    Q_OBJECT

public:
    explicit ServicePage(Desk& desk);
};

} // namespace nico
