/* Decides whether frames have pictures, and in which protocol, and sends them.
 *
 * The first frame is always in characters, unless the player has named a protocol. Pictures begin
 * once the terminal has said that it can show them and the link has proved quick enough. They stop
 * if the link falls behind, and it is tested again when the window is next resized or redrawn. */
#ifndef TERM_GRAPHICS_H
#define TERM_GRAPHICS_H

#include "drawing.h"
#include "term/canvas.h"

typedef enum { PROTOCOL_NONE, PROTOCOL_KITTY, PROTOCOL_SIXEL } GraphicsProtocol;

/* How a frame's pictures are sent. */
typedef struct {
    GraphicsProtocol protocol;
    Size cell; /* in pixels */
} GraphicsMode;

GraphicsMode graphics_mode(GraphicsChoice choice);

/* Takes the next step towards using pictures. Call it whenever the last frame has been sent, and a
 * reply may have come. Returns whether to draw a new frame. */
bool graphics_negotiate(void);

/* Sends a frame's pictures, after its text. Returns how many bytes that took. */
int64_t graphics_show(GraphicsProtocol protocol, const Drawing *drawing);

/* Removes all pictures. Call it before the screen is cleared or left. */
void graphics_clear(void);

/* Gives a link that was too slow another chance. Call it before a full repaint. */
void graphics_test_link_again(void);

#endif
