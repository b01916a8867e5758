#pragma once

#include "core/store/store.h"

namespace nico {

ClinicInfo selectClinicInfo(Store& store);

QString selectSetting(Store& store, Setting setting);
/// Does nothing if it has that value. A column mapping is one of several, and has a `key`.
void putSetting(Store& store, Setting setting, const QString& value, const QString& key = {});

} // namespace nico
