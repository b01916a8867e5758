#include "core/store/vault/checked_json.h"

#include "core/base/crypto/secret.h"

#include <nlohmann/json.hpp>

namespace nico {
namespace {

std::string checksumOf(Json json)
{
    json.erase("checksum");
    return encodeBytes(hashOf(toBytes(json)));
}

} // namespace

QByteArray toCheckedBytes(FileFormat format, const Json& content)
{
    Json json{{"format", format.name}, {"version", format.version}};
    json.update(content);
    json["checksum"] = checksumOf(json);
    return toBytes(json);
}

Json parseChecked(const QByteArray& bytes, const QString& path, FileFormat format)
{
    Json json = parseVersioned(bytes, path, format);
    if (json.contains("checksum") && json["checksum"] != checksumOf(json))
        throw std::invalid_argument("the checksum is wrong");
    return json;
}

std::string encodeBytes(const QByteArray& bytes)
{
    return bytes.toBase64().toStdString();
}

QByteArray decodeBytes(const Json& stored)
{
    return QByteArray::fromBase64(QByteArray::fromStdString(stored.get<std::string>()));
}

} // namespace nico
