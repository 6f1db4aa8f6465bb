// The camera rig.
#pragma once
