#include "core/numeric/parallel.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace nico {
namespace {

std::atomic<int> threadLimit = 0;
thread_local bool insideTask = false;

} // namespace

void setThreadLimit(int threads)
{
    threadLimit = threads;
}

void parallelFor(int count, const std::function<void(int)>& task, const Progress& progress)
{
    const int cores = threadLimit > 0 ? threadLimit.load() : static_cast<int>(std::thread::hardware_concurrency());
    const int threads = insideTask ? 1 : std::min(cores, count);
    std::atomic<int> next = 0;
    std::atomic<int> finished = 0;
    std::once_flag firstFailure;
    std::exception_ptr failure;

    const auto work = [&] {
        const bool wasInside = std::exchange(insideTask, insideTask || threads > 1);
        try {
            for (int i = next++; i < count; i = next++) {
                progress.throwIfCancelled();
                task(i);
                progress.report(static_cast<double>(++finished) / count);
            }
        } catch (...) {
            std::call_once(firstFailure, [&] { failure = std::current_exception(); });
            next = count;
        }
        insideTask = wasInside;
    };
    {
        std::vector<std::jthread> helpers;
        for (int i = 1; i < threads; ++i)
            helpers.emplace_back(work);
        work();
    }
    if (failure)
        std::rethrow_exception(failure);
}

} // namespace nico
