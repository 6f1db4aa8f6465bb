// Runs Jolt's jobs on the engine's pool. C++, for the shim only.
#pragma once

#include "reprise/jobs.h"
extern "C" {
#include "base/jobs.h"
}

#include <Jolt/Jolt.h>

#include <Jolt/Core/FixedSizeFreeList.h>
#include <Jolt/Core/JobSystemWithBarrier.h>

// The stepping thread runs every job that is ready, so the pool only helps: a job that is never
// submitted still runs. A busy pool may reach a job long after it ran, even after the simulation
// has gone, so each submitted job holds a reference to this object and nobody has to wait.
class PoolJobs final : public JPH::JobSystemWithBarrier, public JPH::RefTarget<PoolJobs> {
public:
    JPH_OVERRIDE_NEW_DELETE

    explicit PoolJobs(rp_jobs *threads) : JobSystemWithBarrier(1), pool(threads) {
        storage.Init(MAX_JOBS, JOBS_PER_PAGE);
    }

    /// Whether the step has gone on from finding pairs to continuous collision. Jolt asks the same
    /// filter and tells the same listener in both, and only the names of its jobs tell them apart.
    std::atomic<bool> is_sweeping{false};

    int GetMaxConcurrency() const override {
        return int(rp_jobs_threads(pool));
    }

    JobHandle CreateJob(const char *name, JPH::ColorArg color, const JobFunction &function,
                        JPH::uint32 dependencies) override {
        if (strcmp(name, "FindCCDContacts") == 0) {
            is_sweeping = true;
        }
        Job *job = &storage.Get(storage.ConstructObject(name, color, this, function, dependencies));
        JobHandle handle(job);
        if (dependencies == 0) {
            QueueJob(job);
        }
        return handle;
    }

protected:
    void QueueJob(Job *job) override {
        if (GetRefCount() > MAX_SUBMITTED) {
            return;
        }
        AddRef();
        job->AddRef();
        if (!rp_jobs_submit(pool, run, job)) {
            release(job);
        }
    }

    void QueueJobs(Job **jobs, JPH::uint count) override {
        for (JPH::uint i = 0; i < count; i++) {
            QueueJob(jobs[i]);
        }
    }

    void FreeJob(Job *job) override {
        storage.DestructObject(job);
    }

private:
    // Room for a step's own jobs, at most 2048, and for those that linger in the pool's queue.
    static constexpr JPH::uint MAX_JOBS = 4096, MAX_SUBMITTED = 256, JOBS_PER_PAGE = 64;

    static void release(Job *job) {
        auto *owner = static_cast<PoolJobs *>(job->GetJobSystem());
        job->Release();
        owner->Release();
    }

    static void run(void *context) {
        auto *job = static_cast<Job *>(context);
        job->Execute();
        release(job);
    }

    rp_jobs *pool;
    JPH::FixedSizeFreeList<Job> storage;
};
