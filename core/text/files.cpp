#include "core/text/files.h"

#include "core/text/text.h"

#include <QDir>
#include <QSaveFile>

#include <nlohmann/json.hpp>

namespace nico {

QByteArray readFile(const QString& path, int mostMegabytes)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        fail(ErrorKind::BadInput, tr("Cannot read %1: %2.").arg(QDir::toNativeSeparators(path), file.errorString()));
    const qint64 limit = qint64{mostMegabytes} << 20;
    QByteArray content;
    content.reserve(std::min(file.size(), limit));
    // A pipe or a device has no size to check beforehand.
    for (QByteArray piece; file.size() <= limit && content.size() <= limit && !(piece = file.read(1 << 20)).isEmpty();)
        content += piece;
    if (std::max<qint64>(file.size(), content.size()) > limit)
        fail(ErrorKind::BadInput,
             tr("%1 is over the limit of %2 MB.").arg(QDir::toNativeSeparators(path), formatNumber(mostMegabytes)));
    if (file.error() != QFile::NoError)
        fail(ErrorKind::Storage, tr("Cannot read %1: %2.").arg(QDir::toNativeSeparators(path), file.errorString()));
    return content;
}

void writeFile(const QString& path, const QByteArray& content)
{
    QSaveFile file(path);
    const bool opened = file.open(QIODevice::WriteOnly);
    // A memory stick's file system has no permissions to set, and that is no reason to refuse it.
    if (opened)
        file.setPermissions(QFile::ReadOwner | QFile::WriteOwner);
    if (!opened || file.write(content) != content.size() || !file.commit())
        fail(ErrorKind::Storage, tr("Cannot write %1: %2.").arg(QDir::toNativeSeparators(path), file.errorString()));
}

QByteArray toBytes(const Json& json)
{
    return QByteArray::fromStdString(json.dump(2, ' ', false, Json::error_handler_t::replace)) + '\n';
}

void writeVersionedFile(const QString& path, FileFormat format, const Json& content)
{
    Json json{{"format", format.name}, {"version", format.version}};
    json.update(content);
    writeFile(path, toBytes(json));
}

Json readVersionedFile(const QString& path, FileFormat format)
{
    Json json = readJsonFile(path);
    if (json["format"] != format.name || !json["version"].is_number_unsigned())
        fail(ErrorKind::BadInput,
             tr("%1 is damaged, or is no \"%2\" file.").arg(QDir::toNativeSeparators(path), toQt(format.name)));
    if (json["version"] > format.version)
        fail(ErrorKind::Denied, tr("%1 was saved by a newer Nicoscope. Install that version to open it.")
                                    .arg(QDir::toNativeSeparators(path)));
    return json;
}

Json readJsonFile(const QString& path)
{
    const QByteArray content = readFile(path);
    constexpr int deepest = 32;
    bool tooDeep = false;
    const auto limitDepth = [&](int depth, Json::parse_event_t, Json&) { return !(tooDeep |= depth > deepest); };
    Json json = Json::parse(content.begin(), content.end(), limitDepth, false);
    if (tooDeep || !json.is_object())
        fail(ErrorKind::BadInput,
             tr("%1 is damaged, or is not a file of Nicoscope's.").arg(QDir::toNativeSeparators(path)));
    return json;
}

} // namespace nico
