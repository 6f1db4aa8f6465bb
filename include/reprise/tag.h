// Tags.
#pragma once
