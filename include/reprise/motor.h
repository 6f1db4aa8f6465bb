// The character motor.
#pragma once
