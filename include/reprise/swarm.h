// Swarms.
#pragma once
