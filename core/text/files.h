#pragma once

#include "core/base/json.h"

#include <QByteArray>
#include <QString>

namespace nico {

inline constexpr int largestFileMegabytes = 500;

/// Throws for a file that cannot be read or is over the limit.
QByteArray readFile(const QString& path, int mostMegabytes = largestFileMegabytes);

/// Replaces the file only once the new one is whole. It is readable by its owner alone.
void writeFile(const QString& path, const QByteArray& content);

/// Indented UTF-8 with a final line end.
QByteArray toBytes(const Json& json);

struct FileFormat {
    const char* name;
    int version;
};

/// A JSON object that opens with its format's name and version.
void writeVersionedFile(const QString& path, FileFormat format, const Json& content);
/// Throws for a file of another format, and for one from a newer version.
Json readVersionedFile(const QString& path, FileFormat format);

/// Throws, naming `path`, unless the file holds a JSON object.
Json readJsonFile(const QString& path);

} // namespace nico
