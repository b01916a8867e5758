#pragma once

#include "core/study/diaries/diary_set.h"
#include "core/table/import/import_kind.h"

namespace nico {

/// The patient whose diary a file should hold.
struct DiaryOwner {
    QString code;
    QString name;
    bool isInDemo = false;
};

/// Reads diaries with a row for each day, a column for each day, or a row for each cigarette. With an owner, `result`
/// gets their diary alone, by dates.
ImportKind diaryImport(DiarySet& result, const std::optional<DiaryOwner>& owner = {});

} // namespace nico
