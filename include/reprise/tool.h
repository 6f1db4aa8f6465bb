// Tool commands.
#pragma once
