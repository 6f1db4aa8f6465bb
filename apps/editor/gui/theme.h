// The editor's colours and icons.
#pragma once

#include <stdint.h>

/// As Dear ImGui packs one: red in the lowest byte.
typedef uint32_t gui_color;

#define GUI_RGBA(rgb, alpha) \
    ((gui_color)(alpha) << 24 | ((rgb)&0xffu) << 16 | ((rgb)&0xff00u) | (rgb) >> 16)
#define GUI_RGB(rgb) GUI_RGBA(rgb, 0xff)
#define GUI_FADED(color, alpha) (((color)&0xffffffu) | (gui_color)(alpha) << 24)

#define GUI_GAP GUI_RGB(0x111317u)
#define GUI_WELL GUI_RGB(0x16181du)
#define GUI_PANEL GUI_RGB(0x21242bu)
#define GUI_RAISED GUI_RGB(0x2f333du)
#define GUI_LIT GUI_RGB(0x3c424fu)
#define GUI_TEXT GUI_RGB(0xe2e5ebu)
#define GUI_DIM GUI_RGB(0x939bacu)
#define GUI_ACCENT GUI_RGB(0x5aa2ffu)
#define GUI_CHOSEN GUI_RGB(0x2b5591u)
#define GUI_OUTLINE GUI_RGB(0xffa22eu)
#define GUI_WARNING GUI_RGB(0xf2bd4bu)
#define GUI_DANGER GUI_RGB(0xf5716cu)
#define GUI_GOOD GUI_RGB(0x5fcf86u)
#define GUI_AXIS_X GUI_RGB(0xf2545bu)
#define GUI_AXIS_Y GUI_RGB(0x7ed04bu)
#define GUI_AXIS_Z GUI_RGB(0x4596ffu)
#define GUI_AXIS_W GUI_RGB(0xc9a0ffu)

// Of Font Awesome 4.
#define ICON_ADD "\uf067"
#define ICON_BUG "\uf188"
#define ICON_CAMERA "\uf03d"
#define ICON_CELLS "\uf009"
#define ICON_CHART "\uf201"
#define ICON_CLOUD "\uf0c2"
#define ICON_COLLIDER "\uf247"
#define ICON_CUBE "\uf1b2"
#define ICON_DECAL "\uf1fc"
#define ICON_EMPTY "\uf10c"
#define ICON_ERROR "\uf057"
#define ICON_FILM "\uf008"
#define ICON_FILTER "\uf0b0"
#define ICON_FIRST "\uf049"
#define ICON_FLY "\uf1d8"
#define ICON_FOLDED "\uf0da"
#define ICON_FOLDER "\uf07c"
#define ICON_FONT "\uf031"
#define ICON_GLOBE "\uf0ac"
#define ICON_GRAPH "\uf0e8"
#define ICON_GRID "\uf00a"
#define ICON_LAST "\uf050"
#define ICON_LEFT "\uf053"
#define ICON_LIGHT "\uf0eb"
#define ICON_MAGNET "\uf076"
#define ICON_MAP "\uf279"
#define ICON_MATERIAL "\uf042"
#define ICON_MOVE "\uf047"
#define ICON_NOTE "\uf05a"
#define ICON_OPEN "\uf0d7"
#define ICON_PARTICLES "\uf06d"
#define ICON_PAUSE "\uf04c"
#define ICON_PICTURE "\uf03e"
#define ICON_PIN "\uf08d"
#define ICON_PLAY "\uf04b"
#define ICON_PREFAB "\uf1b3"
#define ICON_PRINTED "\uf120"
#define ICON_RECORD "\uf111"
#define ICON_RESET "\uf0e2"
#define ICON_RIGHT "\uf054"
#define ICON_ROTATE "\uf01e"
#define ICON_SAVE "\uf0c7"
#define ICON_SCALE "\uf065"
#define ICON_SEARCH "\uf002"
#define ICON_SOUND "\uf028"
#define ICON_STEP "\uf051"
#define ICON_STEP_BACK "\uf048"
#define ICON_STOP "\uf04d"
#define ICON_TRASH "\uf1f8"
#define ICON_WARNING "\uf071"
#define ICON_ZONE "\uf1de"
