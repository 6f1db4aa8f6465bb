// Prefabs.
#pragma once
