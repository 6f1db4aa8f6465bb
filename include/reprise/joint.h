// Joints.
#pragma once
