// The character controller.
#pragma once
