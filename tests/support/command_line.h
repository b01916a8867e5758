#pragma once

#include "tests/support/suite.h"

namespace nico::test {

struct CallResult {
    int status;
    QString out;
    QString err;

    [[nodiscard]] Json json() const { return Json::parse(out.toStdString()); }
};

/// Runs a command inside the test. The words of `call` are parted by spaces, and each "%" takes the next of `values`.
CallResult command(const char* call, const QStringList& values = {});

/// Runs the real program in that folder, on the disk of `failing_disk.cpp`. The status is -1 if it was killed.
CallResult program(const QString& call, const QString& folder, const std::map<QString, QString>& variables);

} // namespace nico::test
