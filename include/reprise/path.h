// Field paths.
#pragma once
