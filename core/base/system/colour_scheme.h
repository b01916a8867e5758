#pragma once

#include <QObject>

#ifdef QT_DBUS_LIB
#include <QDBusVariant>
#endif

namespace nico {

/// Whether the desktop prefers dark windows. Qt 6.4 cannot say, so on Linux the desktop portal is asked.
class ColourScheme : public QObject {
    Q_OBJECT

public:
    /// Make it before the application sets a palette of its own: the first one is the desktop's.
    explicit ColourScheme(QObject* parent);

    [[nodiscard]] bool isDark() const { return m_isDark; }

signals:
    void changed();

#ifdef QT_DBUS_LIB
private slots:
    void takeSetting(const QString& group, const QString& key, const QDBusVariant& value);
#endif

private:
    bool m_isDark;
};

} // namespace nico
