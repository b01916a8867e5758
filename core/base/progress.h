#pragma once

#include "core/base/error.h"

#include <functional>
#include <stop_token>

namespace nico {

/// Links long work to whoever waits for it. A default one never cancels and reports nowhere.
struct Progress {
    std::stop_token stop;
    /// Gets the share done, 0 to 1, from any thread.
    std::function<void(double)> listener;

    void throwIfCancelled() const
    {
        if (stop.stop_requested())
            throw Error(ErrorKind::Cancelled, "Cancelled.");
    }

    void report(double share) const
    {
        throwIfCancelled();
        if (listener)
            listener(share);
    }

    /// For a step that makes up the stretch `from` to `to` of this work.
    [[nodiscard]] Progress part(double from, double to) const
    {
        return {stop, [whole = *this, from, to](double share) { whole.report(from + share * (to - from)); }};
    }

    /// For a step that can be cancelled but has no progress of its own to tell.
    [[nodiscard]] Progress quiet() const { return {stop, {}}; }
};

} // namespace nico
