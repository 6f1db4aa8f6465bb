// The profiler.
#pragma once
