#pragma once

#include "core/base/system/files.h"

// The JSON of the key file and the ledger, in which one changed character must not pass unnoticed.
namespace nico {

/// Opens with the format's name and version, and closes with a checksum.
QByteArray toCheckedBytes(FileFormat format, const Json& content);
/// Throws if the checksum is wrong, and for a newer version. A file of an earlier release has none.
Json parseChecked(const QByteArray& bytes, const QString& path, FileFormat format);

std::string encodeBytes(const QByteArray& bytes);
QByteArray decodeBytes(const Json& stored);

} // namespace nico
