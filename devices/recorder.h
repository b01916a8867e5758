#pragma once

#include "core/records/sessions/recording.h"
#include "devices/device.h"

#include <atomic>

namespace nico {

/// A device may be lost for so long before the session ends as incomplete.
inline constexpr int lostDeviceSeconds = 30;

struct RecordingState {
    /// Its id is 0 until the signal is good.
    Session session;
    std::vector<Alert> alerts;
    Reading latest;
    int secondsLeft = 0;
    /// What is wrong with the device, and what to try; otherwise empty.
    QString trouble;
    /// Why the latest samples are in memory only; otherwise empty.
    QString unsaved;
};

struct RecordingRequest {
    /// The patient, the planned length and what was entered by hand.
    Session session;
    Device oximeter;
    RecordingSink sink;
    /// For the alerts while the sink fails.
    bool spo2Scale2 = false;
    /// How long to wait for a good signal; 0 for as long as it takes.
    int waitSeconds = 0;
    /// While it is set, samples are dropped. Another thread may change it.
    std::shared_ptr<std::atomic<bool>> cuffInflating = std::make_shared<std::atomic<bool>>(false);
    /// Called on the recording's thread whenever the state changes.
    std::function<void(const RecordingState&)> listener;
    /// The same for new points of the pulse wave, and about how many come a second.
    std::function<void(const Wave&, double)> waveListener;
    /// Asked, on that thread, each time that the ended session cannot be saved, with the number of tries so far.
    /// It may wait before it answers.
    std::function<bool(int)> triesAgain;
};

/// What to tell the user after `RecordingState::unsaved`.
QString keptInMemory();

/// Records one session, and returns when it has ended. It starts with the first good reading, and each sample is
/// handed to the sink as it ends. Stopping, or losing the device, leaves it incomplete, and a sink that fails does not
/// stop it. Throws if it never starts, if saving is given up, or if the patient is gone.
RecordingState recordSession(const RecordingRequest& request, const Progress& progress = {});

} // namespace nico
