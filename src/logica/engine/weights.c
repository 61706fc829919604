/* The weights live in the program's read-only pages: they cost nothing until they are read, and
 * every player on a host shares one copy. */
#include "logica/engine/patterns.h"

#ifdef __APPLE__
#define READ_ONLY_BEGIN ".const_data\n"
#define READ_ONLY_END ".text\n"
#define SYMBOL(name) "_" #name
#else
#define READ_ONLY_BEGIN ".pushsection .rodata\n"
#define READ_ONLY_END ".popsection\n"
#define SYMBOL(name) #name
#endif

#define EMBED(name, file)                                                                          \
    __asm__(READ_ONLY_BEGIN ".balign 64\n" SYMBOL(name) ":\n.incbin \"" WEIGHTS_DIR "/" file       \
                                                        "\"\n" READ_ONLY_END);                     \
    extern const Weights name __attribute__((visibility("hidden")))

EMBED(weights_standard, "standard.bin");
EMBED(weights_directional, "directional.bin");

const Weights *weights_builtin(Rule rule) {
    return rule == RULE_STANDARD ? &weights_standard : &weights_directional;
}
