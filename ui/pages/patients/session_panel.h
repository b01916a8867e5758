#pragma once

#include "core/clinic/views/session.h"
#include "ui/desk/page.h"
#include "ui/widgets/document_view.h"

namespace nico {

/// One session's result, and what can be done with it.
class SessionPanel : public Page {
    Q_OBJECT
public:
    explicit SessionPanel(Desk& desk);
    void setSession(Id session);

protected:
    void refresh() override;

private:
    void showResult(const SessionResult& result);
    void showReport();

    Id m_session = 0;
    SessionResult m_shown;
    DocumentView* m_view;
    QPushButton* m_alertAction;
    QPushButton* m_recordAgain;
    QPushButton* m_takeFtnd;
    QPushButton* m_entries;
    QAction* m_void;
};

} // namespace nico
