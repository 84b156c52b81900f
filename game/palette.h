/* The colours that code draws with. The art has the same ones, from tools/art/palette.py. */
#ifndef PALETTE_H
#define PALETTE_H

#define INK 0x1a1528ffU
#define SLATE 0x5a5a8cffU
#define MIST 0xb9c6e0ffU
#define WHITE 0xf6f4eeffU
#define UMBER 0x3b2536ffU
#define CLAY 0x8c5445ffU
#define TAN 0xc07f52ffU
#define SAND 0xe8b673ffU
#define CREAM 0xfbe3aeffU
#define LIME 0xc6e86affU
#define MINT 0x96dcc0ffU
#define NAVY 0x22336bffU
#define SEA 0x2b5ba3ffU
#define AZURE 0x4a9fdeffU
#define PALE 0xb4e8f5ffU
#define GOLD 0xffd24dffU
#define ROSE 0xe58aa6ffU

/* A colour with an alpha of 0 to 255. */
#define FAINT(colour, alpha) (((colour)&0xffffff00U) | (uint32_t)(alpha))

#endif
