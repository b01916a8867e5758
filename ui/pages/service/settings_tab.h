#pragma once

#include "ui/desk/page.h"

namespace nico {

class FormDialog;

/// The clinic's settings, which are an administrator's to change, and the user's own.
class SettingsTab : public Page {
    Q_OBJECT

public:
    explicit SettingsTab(Desk& desk);

protected:
    void refresh() override;

private:
    QLayout* makeOwnSettings();
    /// `read` puts the form's fields into the settings.
    void runForm(FormDialog& dialog, const ClinicSettings& seen, const std::function<void(ClinicSettings&)>& read);
    void editLetterhead(const ClinicSettings& seen);
    void editRules(const ClinicSettings& seen);
    void editBanding(const ClinicSettings& seen);
    void editLock(const ClinicSettings& seen);

    QLabel* m_letterhead;
    QLabel* m_rules;
    QLabel* m_banding;
    QLabel* m_lock;
};

} // namespace nico
