#include "core/base/system/colour_scheme.h"

#include <QGuiApplication>
#include <QPalette>

#ifdef QT_DBUS_LIB
#include <QDBusConnection>
#include <QDBusPendingCallWatcher>
#include <QDBusPendingReply>
#endif

namespace nico {

#ifdef QT_DBUS_LIB
namespace {

constexpr const char *portal = "org.freedesktop.portal.Desktop", *portalPath = "/org/freedesktop/portal/desktop",
                     *portalSettings = "org.freedesktop.portal.Settings";
constexpr const char *appearance = "org.freedesktop.appearance", *schemeKey = "color-scheme";

} // namespace

void ColourScheme::takeSetting(const QString& group, const QString& key, const QDBusVariant& value)
{
    if (group != appearance || key != schemeKey)
        return;
    // The portal's Read wraps its answer twice, and its signal once. 1 stands for dark.
    const QVariant inner = value.variant();
    m_isDark = (inner.canConvert<QDBusVariant>() ? inner.value<QDBusVariant>().variant() : inner).toUInt() == 1;
    emit changed();
}
#endif

ColourScheme::ColourScheme(QObject* parent)
    : QObject(parent), m_isDark(QGuiApplication::palette().window().color().lightnessF() < 0.5F)
{
#ifdef QT_DBUS_LIB
    // With no address, the library would start a bus of its own.
    if (!qEnvironmentVariableIsSet("DBUS_SESSION_BUS_ADDRESS"))
        return;
    // The connection looks the slot's types up by name.
    qRegisterMetaType<QDBusVariant>();
    QDBusConnection bus = QDBusConnection::sessionBus();
    bus.connect({}, portalPath, portalSettings, "SettingChanged", this,
                SLOT(takeSetting(QString, QString, QDBusVariant)));
    QDBusMessage read = QDBusMessage::createMethodCall(portal, portalPath, portalSettings, "Read");
    read << appearance << schemeKey;
    connect(new QDBusPendingCallWatcher(bus.asyncCall(read), this), &QDBusPendingCallWatcher::finished, this,
            [this](QDBusPendingCallWatcher* call) {
                if (const QDBusPendingReply<QDBusVariant> reply = *call; reply.isValid())
                    takeSetting(appearance, schemeKey, reply.value());
            });
#endif
}

} // namespace nico
