#pragma once

#include "ui/desk/desk.h"

namespace nico {

/// The clinic's settings, which are an administrator's to change, and the user's own.
class SettingsTab : public Page {
    Q_OBJECT

public:
    explicit SettingsTab(Desk& desk);

protected:
    void refresh() override;

private:
    QLayout* makeOwnSettings();
    void editLetterhead();
    void editRules();
    void editBanding();
    void editLock();

    QLabel* m_letterhead;
    QLabel* m_rules;
    QLabel* m_banding;
    QLabel* m_lock;
};

} // namespace nico
